// All that the three services know of each other.
import { defineMessage } from 'leveret';
import { z } from 'zod';

const exchange = { name: 'example.system', type: 'topic' } as const;
const about = z.object({ orderId: z.string() });

export const Order = about.extend({ sku: z.string(), cents: z.int().positive() });

export const OrderPlaced = defineMessage({ exchange, key: 'order.placed', type: Order });
export const MoveStock = defineMessage({
  exchange,
  key: 'stock.move',
  type: about.extend({ sku: z.string(), direction: z.enum(['reserve', 'release']) }),
});
export const StockReserved = defineMessage({ exchange, key: 'stock.reserved', type: about });
export const SoldOut = defineMessage({ exchange, key: 'stock.sold-out', type: about });
export const Charge = defineMessage({ exchange, key: 'payment.charge', type: about.extend({ cents: z.int() }) });
export const PaymentTaken = defineMessage({ exchange, key: 'payment.taken', type: about });
export const Refund = defineMessage({ exchange, key: 'payment.refund', type: about });

/** The tenant follows every message of an order through all the services. */
export const propagate = ['tenant'];
