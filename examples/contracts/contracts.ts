// Both services import this file. In a real project it is a small package of its own.
import { defineMessage } from 'leveret';
import { z } from 'zod';

const orders = { name: 'example.shop', type: 'topic' } as const;

export const OrderPlaced = defineMessage({
  name: 'OrderPlaced',
  description: 'A customer has placed an order.',
  exchange: orders,
  key: 'order.{region}.placed',
  type: z.object({ id: z.string(), region: z.enum(['eu', 'us']), quantity: z.int().min(1).default(1) }),
});

export const GetQuote = defineMessage({
  name: 'GetQuote',
  exchange: orders,
  key: 'quote.get',
  type: z.object({ sku: z.string() }),
  reply: z.object({ cents: z.int() }),
});
