import { defineMessage } from 'leveret';
import { z } from 'zod';

const order = z.object({ id: z.number(), cents: z.number() });
const exchange = { name: 'example.shop', type: 'topic' } as const;

export const OrderPlaced = defineMessage({ exchange, key: 'order.placed', type: order });
export const OrderPaid = defineMessage({ exchange, key: 'order.paid', type: order });
export const PaymentOverdue = defineMessage({ exchange, key: 'payment.overdue', type: order });
