// The messages that a saga sends to its own queue. They wait in users' tables and queues, so their form can only gain fields.
import { deferredCopy, type Delivery, Message, NonRetryableError } from 'leveret';
import { newToken } from '../instances/record.js';
import { keyAsText } from '../routes.js';

export const TIMER_TYPE_ID = 'leveret.saga.timer';
const TIMER = 'x-leveret-saga-timer';
const HELD = 'x-leveret-saga-held';
const IGNORED = 'x-leveret-saga-ignored';
/** A relay adds it when a schedule fires. */
const SCHEDULE = 'x-leveret-schedule';

export interface TimerTicket {
  readonly key: string;
  readonly timer: string;
  readonly token: string;
}

/** It is all in a header, so that no converter has to read it. */
export function timerMessage(ticket: TimerTicket): Message {
  return new Message(Buffer.alloc(0), { headers: { __TypeId__: TIMER_TYPE_ID, [TIMER]: { ...ticket } } });
}

export function ticketOf({ headers }: Delivery): TimerTicket {
  const { key, timer, token } = Object(headers[TIMER]) as Record<string, unknown>;
  const text = keyAsText(key);
  if (text !== undefined && typeof timer === 'string' && typeof token === 'string') return { key: text, timer, token };
  throw new NonRetryableError(`The message has the type id of a saga's timer, but no valid header ${TIMER}.`);
}

export function heldCopy(delivery: Delivery, token: string): Message {
  const copy = deferredCopy(delivery);
  copy.properties.headers[HELD] = token;
  delete copy.properties.headers[SCHEDULE];

  return copy;
}

/** It has the headers of a parked message, by which `leveret dlq` lists and replays it. */
export function ignoredCopy(delivery: Delivery, reason: string, now: number): Message {
  const copy = deferredCopy(delivery);
  const { headers } = copy.properties;
  for (const name of [HELD, SCHEDULE]) delete headers[name];
  Object.assign(headers, {
    [IGNORED]: newToken(),
    'x-exception-message': reason,
    'x-original-exchange': delivery.exchange,
    'x-original-routingKey': delivery.routingKey,
    'x-original-queue': delivery.queue,
    'x-failed-at': new Date(now).toISOString(),
  });
  return copy;
}

/** There if the message has been ignored, and is replayed. */
export function ignoredTokenOf({ headers }: Delivery): string | undefined {
  const token = headers[IGNORED];
  return typeof token === 'string' ? token : undefined;
}

/** Whether a held message has come back through the queue, rather than been released from its schedule. */
export function hasFired({ headers }: Delivery): boolean {
  return SCHEDULE in headers;
}

/** There if the message has been held. */
export function heldTokenOf({ headers }: Delivery): unknown {
  return headers[HELD];
}

/** The key comes last, since only that can contain a colon. */
export function namesOf(saga: string, key: string) {
  return {
    orderingKey: `saga:${saga}:${key}`,
    timer: (name: string) => `saga:${saga}:timer:${name}:${key}`,
    held: (token: string) => `saga:${saga}:held:${token}:${key}`,
  };
}
