import 'reflect-metadata';
import { plainToInstance, Transform, Type } from 'class-transformer';
import { IsArray, IsInt, IsString, IsUUID, Min, ValidateNested, validateSync } from 'class-validator';
import type { Workload } from './job.js';
import type { Handler } from './library.js';

// `declare` emits no fields, which each instance would otherwise have to initialise.
export class Line {
  declare sku: string;
  declare quantity: number;
  declare cents: number;
}
decorate(Line, { sku: [IsString()], quantity: [IsInt(), Min(1)], cents: [IsInt(), Min(0)] });

export class Order {
  declare id: string;
  declare number: number;
  declare note: string;
  declare lines: Line[];
}
decorate(Order, {
  id: [IsUUID()],
  number: [IsInt(), Min(0)],
  note: [IsString()],
  lines: [IsArray(), ValidateNested({ each: true }), Type(() => Line)],
});

/** Leveret leaves such a class to class-transformer. */
class TrimmedOrder extends Order {}
decorate(TrimmedOrder, { note: [Transform(({ value }: { value: string }) => value.trim())] });

export const typeFor = (job: Workload): typeof Order => (job.hasTransform ? TrimmedOrder : Order);

function decorate(type: new () => object, properties: Record<string, PropertyDecorator[]>) {
  for (const [name, decorators] of Object.entries(properties)) Reflect.decorate(decorators, type.prototype, name);
}

/** Stands for the rest of an application's payload classes. */
export function loadOtherClasses(count: number) {
  return Array.from({ length: count }, () => {
    class Other {}
    decorate(Other, { id: [IsUUID()], name: [IsString()], amount: [IsInt(), Min(0)] });
    return Other;
  });
}

/** Gives a function from a number to an order, whose JSON has `bytes` bytes when the number has five digits. */
export function ordersOf(bytes: number) {
  const build = (number: number, note: string) => ({
    id: '6f1c2b9e-4d3a-4f8b-9c7d-2e5a1b0c8d47',
    number,
    note,
    lines: [
      { sku: 'TEA-001', quantity: 2, cents: 450 },
      { sku: 'CUP-017', quantity: 1, cents: 1200 },
    ],
  });
  const note = 'x'.repeat(bytes - JSON.stringify(build(10_000, '')).length);
  return (number: number) => build(number, note);
}

/** A peer's handler. `validateSync` spares the promises of `validate`. An invalid order is dropped, where Leveret parks it. */
export const validating = (job: Workload, handle: Handler) => (plain: unknown) => {
  const order = plainToInstance(typeFor(job), plain);
  return validateSync(order).length === 0 ? handle(order) : undefined;
};
