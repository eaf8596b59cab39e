import { HeaderNames } from '../message/header-names';
import type { WireMessage } from '../message/wire';
import { isRecord } from '../support/schema';
import { exchangeBehind, isDelayName } from './delay-levels';
import { RetryNames } from './retry-queues';

type Headers = Record<string, unknown>;

/** How a message came to its queue, with Leveret's own waiting hops taken out. */
export interface Arrival {
  readonly exchange: string;
  readonly attempt: number;
  /** In the wire's forms. */
  readonly headers: Headers | undefined;
}

const DEATH_FIELDS = ['queue', 'reason', 'exchange'] as const;

export function isDeathHeader(name: string): boolean {
  return name === HeaderNames.death || /^x-(first|last)-death-/.test(name);
}

export function arrivalOf({ fields, properties: { headers } }: WireMessage, queue: string): Arrival {
  if (!headers || (headers[HeaderNames.death] === undefined && headers[HeaderNames.retryExchange] === undefined)) {
    return { exchange: fields.exchange, attempt: 1, headers };
  }
  const exchange = headers[HeaderNames.retryExchange];
  const visible = Object.fromEntries(Object.entries(headers).filter(([name]) => !isSteeringHeader(name)));
  const via = isDelayName(fields.exchange) ? exchangeBehind(headers[HeaderNames.delayTo]) : fields.exchange;
  // Anything but our own way back, such as real dead-lettering, is a new arrival whatever the headers say.
  if (via !== RetryNames.exit(queue) || typeof exchange !== 'string') {
    return { exchange: via, attempt: 1, headers: withoutOwnDeaths(visible) };
  }
  const retries = headers[HeaderNames.retryCount];
  const attempt = Number.isSafeInteger(retries) && (retries as number) > 0 ? (retries as number) + 1 : 1;
  return { exchange, attempt, headers: withoutOwnDeaths(visible) };
}

function isSteeringHeader(name: string): boolean {
  return (
    name === HeaderNames.retryExchange || name === HeaderNames.retryWait || name.startsWith(HeaderNames.delayPrefix)
  );
}

function withoutOwnDeaths(headers: Headers): Headers {
  const deaths = headers[HeaderNames.death];
  if (!Array.isArray(deaths)) return headers;
  const real = deaths.filter(
    (death) => isRecord(death) && !RetryNames.isWaiting(death.queue) && !isDelayName(death.queue),
  ) as Headers[];
  if (real.length === deaths.length) return headers;
  const { [HeaderNames.earlierDeaths]: earlier, ...rest } = headers;
  const result = Object.fromEntries(Object.entries(rest).filter(([name]) => !isDeathHeader(name)));
  if (real.length === 0) return isRecord(earlier) ? { ...result, ...earlier } : result;
  for (const field of DEATH_FIELDS) {
    result[`x-first-death-${field}`] = real.at(-1)![field];
    if (`x-last-death-${field}` in headers) result[`x-last-death-${field}`] = real[0]![field];
  }
  return { ...result, [HeaderNames.death]: real };
}
