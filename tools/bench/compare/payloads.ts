// The shapes of payload that are sent and validated.
import { runInThisContext } from 'node:vm';
import 'reflect-metadata';
import { plainToInstance, Transform, Type } from 'class-transformer';
import * as rules from 'class-validator';
import type { PayloadType } from 'leveret';
import { z } from 'zod';
import type { Workload } from './job.js';

/** What every shape has. `note` is as long as it takes to reach the size. */
export interface Payload {
  readonly number: number;
  readonly note: string;
}

export interface Shape {
  readonly type: PayloadType;
  readonly build: (number: number, note: string) => Payload;
  /** Members that make it invalid. */
  readonly flaw: object;
  /** What a peer does: gives the payload if it is valid. */
  readonly validate: (plain: unknown) => Payload | undefined;
  /** Whether a handler has got what validation makes of it, and not the plain data. */
  readonly isRead: (payload: never) => boolean;
}

const ID = '6f1c2b9e-4d3a-4f8b-9c7d-2e5a1b0c8d47';
const { IsArray, IsInt, IsString, IsUUID, Min, ValidateNested } = rules;

/** Makes a class with these decorators, and with a field for each, as the compiler emits them. */
function classWith(name: string, properties: Record<string, PropertyDecorator[]>, Parent = class {}) {
  // From source, since a loop in a constructor would be slower than real fields, for every library.
  const type = runInThisContext(`(Parent) => class ${name} extends Parent { ${Object.keys(properties).join('; ')} }`)(
    Parent,
  ) as new () => object;
  for (const [key, decorators] of Object.entries(properties)) Reflect.decorate(decorators, type.prototype, key);
  return type;
}

/** `validateSync` spares the promises of `validate`. */
function validatingAs(type: new () => object): Pick<Shape, 'type' | 'validate'> {
  const validate = (plain: unknown) => {
    const instance = plainToInstance(type, plain);
    return rules.validateSync(instance).length === 0 ? (instance as Payload) : undefined;
  };
  return { type, validate };
}

const Line = classWith('Line', { sku: [IsString()], quantity: [IsInt(), Min(1)], cents: [IsInt(), Min(0)] });
const Order = classWith('Order', {
  id: [IsUUID()],
  number: [IsInt(), Min(0)],
  note: [IsString()],
  lines: [IsArray(), ValidateNested({ each: true }), Type(() => Line)],
});
/** Leveret leaves such a class to class-transformer. */
const TrimmedOrder = classWith(
  'TrimmedOrder',
  { note: [Transform(({ value }: { value: string }) => value.trim())] },
  Order,
);

const order = {
  build: (number: number, note: string) => ({
    id: ID,
    number,
    note,
    lines: [
      { sku: 'TEA-001', quantity: 2, cents: 450 },
      { sku: 'CUP-017', quantity: 1, cents: 1200 },
    ],
  }),
  flaw: { lines: [{ sku: 'TEA-001', quantity: 0, cents: 450 }] },
  isRead: (payload: { lines: unknown[] }) => payload instanceof Order && payload.lines[1] instanceof Line,
};

const Address = classWith('Address', { city: [IsString(), rules.Length(1, 80)], zip: [rules.Matches(/^\d{5}$/)] });
const Shipment = classWith('Shipment', {
  number: [IsInt()],
  note: [IsString(), rules.MaxLength(1000)],
  status: [rules.IsIn(['packed', 'sent', 'delivered'])],
  sentAt: [rules.IsDate(), Type(() => Date)],
  email: [rules.IsEmail()],
  kilos: [rules.IsNumber(), rules.IsPositive()],
  tags: [IsString({ each: true }), rules.ArrayMaxSize(10)],
  isGift: [rules.IsOptional(), rules.IsBoolean()],
  to: [ValidateNested(), Type(() => Address)],
});

const orderSchema = z.object({
  id: z.uuid(),
  number: z.int().min(0),
  note: z.string(),
  lines: z.array(z.object({ sku: z.string(), quantity: z.int().min(1), cents: z.int().min(0) })),
  currency: z.string().default('EUR'),
});

const SHAPES: Record<NonNullable<Workload['shape']>, Shape> = {
  order: { ...order, ...validatingAs(Order) },
  transform: { ...order, ...validatingAs(TrimmedOrder) },
  zod: {
    ...order,
    type: orderSchema,
    validate: (plain) => orderSchema.safeParse(plain).data,
    isRead: (payload: { currency?: string }) => payload.currency === 'EUR',
  },
  shipment: {
    ...validatingAs(Shipment),
    build: (number, note) => ({
      number,
      note,
      status: 'sent',
      sentAt: '2026-03-01T12:00:00.000Z',
      email: 'shop@example.org',
      kilos: 1.25,
      tags: ['fragile', 'cold'],
      to: { city: 'Köln', zip: '50667' },
    }),
    flaw: { to: { city: 'Köln', zip: '5' } },
    isRead: (payload: { sentAt: unknown; to: unknown }) =>
      payload.sentAt instanceof Date && payload.to instanceof Address,
  },
};

export const shapeOf = ({ shape = 'order' }: Pick<Workload, 'shape'>): Shape => SHAPES[shape];

/** Gives a function from a number to a payload, whose JSON has `bytes` bytes when the number has five digits. */
export function payloadsOf(job: Pick<Workload, 'shape' | 'bytes'>) {
  const { build } = shapeOf(job);
  const note = 'x'.repeat(job.bytes - Buffer.byteLength(JSON.stringify(build(10_000, ''))));
  return (number: number) => build(number, note);
}

/** A peer's handler. An invalid payload is dropped, where Leveret parks it. */
export function validating<Result>(job: Workload, handle: (payload: Payload) => Result) {
  const { validate } = shapeOf(job);
  return (plain: unknown) => {
    const payload = validate(plain);
    return payload && handle(payload);
  };
}

/** Stands for the rest of an application's payload classes. */
export function loadOtherClasses(count: number) {
  return Array.from({ length: count }, () =>
    classWith('Other', { id: [IsUUID()], name: [IsString()], amount: [IsInt(), Min(0)] }),
  );
}
