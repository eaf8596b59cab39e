import { HeaderNames } from '../message/header-names';
import type { WireMessage } from '../message/wire';
import { type Clock, realTime } from '../support/clock';
import { SECOND, YEAR } from '../support/duration';
import { isRecord } from '../support/schema';
import { exchangeBehind, isDelayName } from './delay-levels';
import { RetryNames } from './retry-queues';

type Headers = Record<string, unknown>;

/** How a message came to its queue, with Leveret's own waiting hops taken out. */
export interface Arrival {
  readonly exchange: string;
  readonly routingKey: string;
  readonly attempt: number;
  /** It was delivered before it was copied to the back of its queue. */
  readonly wasDelivered?: boolean;
  /** If it has come before its time: when that is, by the clock's `date()`. */
  readonly dueAt?: number;
  /** How many times in a row the broker has dead-lettered it straight back after a reject. */
  readonly rejections?: number;
  /** In the wire's forms. */
  readonly headers: Headers | undefined;
}

const STEERING: readonly string[] = [
  HeaderNames.retryExchange,
  HeaderNames.retryWait,
  HeaderNames.redelivered,
  HeaderNames.rejections,
];
const STRAIGHT_BACK = 3 * SECOND;
const DEATH_FIELDS = ['queue', 'reason', 'exchange'] as const;

export function isDeathHeader(name: string): boolean {
  return name === HeaderNames.death || /^x-(first|last)-death-/.test(name);
}

export function arrivalOf(wire: WireMessage, queue: string, clock: Clock = realTime): Arrival {
  const { fields } = wire;
  const { headers } = wire.properties;
  const deferred = headers?.[HeaderNames.deferred];
  if (isRecord(deferred)) {
    const { [HeaderNames.deferred]: _, ...own } = headers!;
    if (fields.exchange !== '' || fields.routingKey !== queue)
      return arrivalOf({ ...wire, properties: { ...wire.properties, headers: own } }, queue, clock);
    return { exchange: String(deferred.exchange), routingKey: String(deferred.routingKey), attempt: 1, headers: own };
  }
  if (!headers || !hasTravelled(headers, fields.exchange)) {
    return { exchange: fields.exchange, routingKey: fields.routingKey, attempt: 1, headers };
  }
  const { [HeaderNames.retryExchange]: exchange, [HeaderNames.delayTo]: delayTo } = headers;
  const visible = withoutOwnDeaths(
    Object.fromEntries(Object.entries(headers).filter(([name]) => !isSteeringHeader(name))),
  );
  const deaths = deathsIn(headers);
  const lastDiedAt = Math.max(0, ...deaths.map(timeOf));
  const isDelayed = isDelayName(fields.exchange);
  const via = isDelayed ? exchangeBehind(delayTo) : fields.exchange;
  const hasReturned = via === RetryNames.exit(queue) || (isDelayed && delayTo === `queue:${RetryNames.due(queue)}`);
  const [latest, tied] = deaths.filter((death) => !isOwnDeath(death) && timeOf(death) === lastDiedAt);
  const isRejectedHere =
    !tied && latest?.queue === queue && latest.reason === 'rejected' && clock.date() - lastDiedAt < STRAIGHT_BACK;
  const earlierRejections = hasReturned || isRejectedHere ? countIn(headers[HeaderNames.rejections]) : 0;
  const shared = {
    routingKey: routingKeyOf(wire),
    headers: visible,
    dueAt: hasReturned || isDelayed ? dueAtIfEarly(headers[HeaderNames.due], lastDiedAt, clock) : undefined,
    rejections: earlierRejections + (isRejectedHere ? countIn(latest.count) : 0),
  };
  // Anything but our own way back, such as real dead-lettering, is a new arrival whatever the headers say.
  if (!hasReturned || typeof exchange !== 'string') return { ...shared, exchange: via, attempt: 1 };
  const wasDelivered = headers[HeaderNames.redelivered] === true;
  return { ...shared, exchange, attempt: countIn(headers[HeaderNames.retryCount]) + 1, wasDelivered };
}

function hasTravelled(headers: Headers, exchange: string): boolean {
  if (headers[HeaderNames.death] !== undefined || headers[HeaderNames.retryExchange] !== undefined) return true;
  // On RabbitMQ 3, a stream drops x-death.
  return headers[HeaderNames.delayTo] !== undefined && isDelayName(exchange);
}

/** The key that it had before it waited. A policy with `dead-letter-routing-key` replaces it in each waiting queue. */
export function routingKeyOf({ fields, properties: { headers = {} } }: WireMessage): string {
  const first = deathsIn(headers).find((death) => isOwnDeath(death) && death.queue === headers['x-first-death-queue']);
  const hasJustWaited = isDelayName(fields.exchange) || RetryNames.ownerOf(fields.exchange) !== undefined;
  const keys = hasJustWaited && first?.['routing-keys'];
  return Array.isArray(keys) && typeof keys[0] === 'string' ? keys[0] : fields.routingKey;
}

/** Whether it was dead-lettered by some other queue than a waiting one, whose delivery count it may have brought along. */
export function wasDeadLettered({ properties: { headers = {} } }: WireMessage): boolean {
  return !deathsIn(headers).every(isOwnDeath);
}

/** A policy can cut a wait short. The broker's clock must agree, so that a slow clock here makes no message late. */
function dueAtIfEarly(due: unknown, leftAt: number, clock: Clock): number | undefined {
  if (!Number.isSafeInteger(due)) return undefined;
  const early = (due as number) - Math.max(clock.date(), leftAt);
  return early > 0 && early <= YEAR ? clock.date() + early : undefined;
}

/** By the broker's clock, in whole seconds. */
function timeOf(death: Headers): number {
  return SECOND * countIn((death.time as { value?: unknown } | undefined)?.value);
}

function countIn(value: unknown): number {
  return Number.isSafeInteger(value) ? Math.max(0, value as number) : 0;
}

/** In no order that RabbitMQ 3 keeps to. */
function deathsIn(headers: Headers): Headers[] {
  const deaths = headers[HeaderNames.death];
  return Array.isArray(deaths) ? deaths.filter(isRecord) : [];
}

function isOwnDeath({ queue }: Headers): boolean {
  return RetryNames.isWaiting(queue) || isDelayName(queue);
}

function isSteeringHeader(name: string): boolean {
  return STEERING.includes(name) || name.startsWith(HeaderNames.delayPrefix);
}

function withoutOwnDeaths(headers: Headers): Headers {
  const { [HeaderNames.death]: deaths = [], [HeaderNames.earlierDeaths]: earlier } = headers;
  if (!Array.isArray(deaths)) return headers;
  const real = deathsIn(headers).filter((death) => !isOwnDeath(death));
  if (real.length > 0 && real.length === deaths.length) return headers;
  const isKept = ([name]: [string, unknown]) => !isDeathHeader(name) && name !== HeaderNames.earlierDeaths;
  const result = Object.fromEntries(Object.entries(headers).filter(isKept));
  if (real.length === 0) {
    const restored = Object.entries(isRecord(earlier) ? earlier : {}).filter(([name]) => isDeathHeader(name));
    return { ...result, ...Object.fromEntries(restored) };
  }
  for (const field of DEATH_FIELDS) {
    result[`x-first-death-${field}`] = real.at(-1)![field];
    if (`x-last-death-${field}` in headers) result[`x-last-death-${field}`] = real[0]![field];
  }
  return { ...result, [HeaderNames.death]: real };
}
