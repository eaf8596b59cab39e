import { checkArguments, is } from '#internal';
import { ConfigError, type Duration, type MessageContract, type PayloadType } from 'leveret';

/** How long a saga waits and remembers. */
export interface SagaLimits {
  /** How long a message that cannot be handled yet is held, before it is parked. Default: `1h`. */
  readonly holdFor?: Duration;
  /** How long an ended instance is remembered. It does not start again in that time. Default: `30d`. */
  readonly keepEnded?: Duration;
}

/** The argument of `defineSaga()`. */
export interface SagaOptions<
  State extends PayloadType = PayloadType,
  Timer extends string = string,
> extends SagaLimits {
  /** Up to 40 letters, digits, dots, hyphens and underscores. Stored instances carry it, so it cannot change. */
  readonly name: string;
  /** The type of an instance's state: a class or a Standard Schema. The state is stored as JSON. */
  readonly state: State;
  /** The names of its timers, in the same form as `name`. Default: none. */
  readonly timers?: readonly Timer[];
  /** One function for each earlier shape of the state, oldest first. It gets the stored JSON. Default: none. */
  readonly upgrades?: readonly { upgrade(earlier: Record<string, unknown>): unknown }['upgrade'][];
  /** The messages that it sends, as for `@Publishes`. Default: none. */
  readonly publishes?: readonly MessageContract[];
}

/** Describes a long-running process. Create one with `defineSaga()`. */
export interface SagaDefinition<
  State extends PayloadType = PayloadType,
  Timer extends string = string,
> extends SagaOptions<State, Timer> {
  /** The names of its timers. */
  readonly timers: readonly Timer[];
}

const nameSchema = is.code(
  'up to 40 letters, digits, dots, hyphens and underscores',
  (value) => typeof value === 'string' && /^[\w.-]{1,40}$/.test(value),
);
const stateSchema = is.code(
  'a class or a Standard Schema',
  (value) => typeof value === 'function' || (typeof value === 'object' && value !== null && '~standard' in value),
);

/** @internal */
export const limitFields = { holdFor: is.duration(1, '366d'), keepEnded: is.duration(0, '36600d') };

const optionsSchema = is.object<SagaOptions>(
  {
    name: nameSchema,
    state: stateSchema,
    timers: is.list(nameSchema),
    upgrades: is.list(is.function),
    publishes: is.list(is.table),
    ...limitFields,
  },
  { required: ['name', 'state'] },
);

/** A package of definitions may have a copy of Leveret of its own. */
const SAGA = Symbol.for('leveret.saga');

/**
 * Describes a saga. Throws a ConfigError if the definition is invalid.
 *
 * @example
 * const Order = defineSaga({ name: 'order', state: z.object({ paid: z.boolean() }), timers: ['payment'] });
 */
export function defineSaga<State extends PayloadType, const Timer extends string = never>(
  options: SagaOptions<State, Timer>,
): SagaDefinition<State, Timer> {
  checkArguments('defineSaga()', [optionsSchema, options]);
  return Object.freeze(Object.defineProperty({ ...options, timers: options.timers ?? [] }, SAGA, { value: true }));
}

export function expectDefinition(call: string, value: unknown): void {
  if (typeof value === 'object' && value !== null && SAGA in value) return;
  throw new ConfigError(`${call} takes a saga created by defineSaga().`);
}
