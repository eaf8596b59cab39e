import { describeContract, is, quote, type Schema, suggest } from '#internal';
import { ConfigError, type Delivery, type MessageContract, NonRetryableError } from 'leveret';
import type { SagaDefinition } from './define-saga.js';

/** A timer's handler gets only the context. */
export type Handle = (...args: unknown[]) => unknown;

interface KeyOptions {
  readonly key: string | ((payload: unknown, delivery: Delivery) => unknown);
  readonly when?: (state: unknown) => unknown;
}

/** One handler, as a builder or a decorator gives it. */
export type Registration =
  | ({
      readonly kind: 'start' | 'on' | 'afterEnd';
      readonly contract: MessageContract;
      readonly handle: Handle;
    } & KeyOptions)
  | { readonly kind: 'timer'; readonly timer: string; readonly handle: Handle };

/** The handlers for one kind of message, or for one timer. */
export interface Route {
  /** Stored with held messages and history, so it depends on nothing that a minifier or a rename changes. */
  readonly id: string;
  readonly name: string;
  readonly contract?: MessageContract;
  readonly keys: KeyOptions['key'][];
  readonly on: (Pick<KeyOptions, 'when'> & { readonly handle: Handle })[];
  start?: Handle;
  afterEnd?: Handle;
}

/** With a saga's name and a timer's, it fits into the name of a schedule. */
export const MAX_KEY_BYTES = 160;

const key = is.either(is.text, is.function);
/** @internal */
export const optionsSchemaOf = (kind: Registration['kind']): Schema =>
  is.object<Record<string, unknown>>({ key, ...(kind === 'on' && { when: is.function }) }, { required: ['key'] });

export const timerRouteId = (timer: string): string => `timer ${timer}`;

/** Gathers a saga's handlers by what they handle. Throws a ConfigError with every mistake among them. */
export function routesOf(
  { name: saga, timers }: SagaDefinition,
  registrations: readonly Registration[],
): Map<string, Route> {
  const routes = new Map<string, Route>();
  const problems: string[] = [];
  for (const registration of registrations) {
    const fresh = routeFor(registration);
    const route = routes.get(fresh.id) ?? routes.set(fresh.id, fresh).get(fresh.id)!;
    const problem = whyNot(registration, route, timers);
    if (problem) problems.push(problem);
    if (registration.kind === 'start' || registration.kind === 'afterEnd')
      route[registration.kind] = registration.handle;
    else route.on.push(registration);
    if ('key' in registration && !route.keys.includes(registration.key)) route.keys.push(registration.key);
  }
  if (!registrations.some(({ kind }) => kind === 'start')) problems.push('no message starts it. Add a start handler.');
  for (const timer of timers.filter((each) => !routes.has(timerRouteId(each))))
    problems.push(`the timer ${quote(timer)} has no handler. Add one, or remove the timer.`);
  if (problems.length > 0) throw new ConfigError(problems.map((problem) => `The saga ${quote(saga)}: ${problem}`));
  return routes;
}

/** The instance that a message belongs to. */
export function keyOf({ keys, name }: Route, payload: unknown, delivery: Delivery): string {
  const [first, ...others] = keys.map((find) =>
    keyAsText(typeof find === 'string' ? (Object(payload) as Record<string, unknown>)[find] : find(payload, delivery)),
  );
  if (first === undefined)
    throw new NonRetryableError(
      `The key of ${quote(name)} names no instance. It must be a number, or a string of 1 to ${MAX_KEY_BYTES} bytes with no NUL.`,
    );
  if (others.some((other) => other !== first))
    throw new NonRetryableError(`The handlers of ${quote(name)} give different keys. Give them the same key.`);
  return first;
}

/** Nothing if the value cannot be a key. */
export function keyAsText(value: unknown): string | undefined {
  if (typeof value === 'bigint' || Number.isFinite(value)) return keyAsText(String(value));
  const isStorable = typeof value === 'string' && value.isWellFormed() && !value.includes('\0');
  return isStorable && value !== '' && Buffer.byteLength(value) <= MAX_KEY_BYTES ? value : undefined;
}

function routeFor(registration: Registration): Route {
  if (registration.kind === 'timer') {
    const id = timerRouteId(registration.timer);
    return { id, name: id, keys: [], on: [] };
  }
  const { contract } = registration;
  const { name, exchange, pattern, typeIds } = describeContract(contract);
  return { id: [exchange, pattern, ...typeIds.slice(0, 1)].join(' '), name, contract, keys: [], on: [] };
}

function whyNot(registration: Registration, route: Route, timers: readonly string[]): string | undefined {
  const name = quote(route.name);
  if (registration.kind === 'timer') {
    const { timer } = registration;
    if (!timers.includes(timer)) return `${quote(timer)} is not among its timers. ${suggest(timer, timers)}`;
    return route.on.length > 0 ? `the timer ${quote(timer)} has two handlers. Keep one.` : undefined;
  }
  const { kind, contract } = registration;
  if (contract.reply) return `${name} is a request, and a saga does not reply. Publish a message instead.`;
  if (contract.type !== route.contract!.type)
    return `two contracts for ${name} have the same route and different types. Use one, or give each a typeId.`;
  if (kind !== 'on') return route[kind] && `${name} has two ${kind} handlers. Keep one.`;
  return route.on.some(({ when }) => !when)
    ? `a handler of ${name} would never run, because an earlier one has no "when". Give the earlier one a "when".`
    : undefined;
}
