import { Type } from 'class-transformer';
import { IsIn, IsNumber, IsString, ValidateNested } from 'class-validator';
import { defineMessage, Message } from 'leveret';
import { expect } from 'vitest';

export const exchange = { name: 'orders', type: 'topic' } as const;
export const contract = (more = {}) => defineMessage({ name: 'Order', exchange, key: 'order', type: Object, ...more });
export const consumer = (type, listener = {}) => ({
  listen: [{ queue: { name: 'q' }, message: contract({ type }), ...listener }],
});
export const sender = (type, options = {}) => ({ publishes: [contract({ type })], ...options });

export const containing = (...texts: string[]) => texts.map((text) => expect.stringContaining(text));

/** A class with these decorators on its fields. */
export function classWith(members: Record<string, PropertyDecorator[]>) {
  class Payload {
    constructor() {
      for (const name in members) this[name] = undefined;
    }
  }
  for (const name in members) for (const decorate of members[name]!) decorate(Payload.prototype, name);
  return Payload;
}

const Parcel = classWith({ weight: [IsNumber()] });
const Letter = classWith({ stamp: [IsString()] });

/** Its `item` is a Parcel or a Letter, as `kindOf` reads from the argument of `@Type`. */
export const shipment = (kindOf: (help) => unknown, ...more: PropertyDecorator[]) =>
  classWith({
    kind: [IsIn(['parcel', 'letter'])],
    item: [ValidateNested(), Type((help) => (kindOf(help) === 'parcel' ? Parcel : Letter)), ...more],
  });

/** It writes JSON behind a prefix, and reads nothing else. */
export const prefixed = (contentType: string) => ({
  toMessage: (payload, properties) =>
    new Message(Buffer.from(`v2:${JSON.stringify(payload)}`), { ...properties, contentType }),
  fromMessage({ body }) {
    if (!String(body).startsWith('v2:')) throw new Error('no prefix');
    return JSON.parse(String(body).slice(3));
  },
});
