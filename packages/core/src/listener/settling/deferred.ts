import { arrivalOf } from '../../delay/arrival';
import type { Delivery } from '../../message/delivery';
import { HeaderNames } from '../../message/header-names';
import type { Message } from '../../message/message';
import { fromWire, toWire } from '../../message/wire';
import { ConfigError, NonRetryableError } from '../../support/errors';
import { ignore } from '../../support/waiting';
import { DROPPED_FROM_COPIES } from './message-copies';
import { AttemptAt } from '../state/attempt';
import type { Attempt } from '../state/held-message';
import { finalResult } from '../handling/final-result';

/**
 * Returns a copy of a message as it arrived, for a handler to store and acknowledge. If the copy is later sent to
 * `delivery.queue` through the default exchange, the listener sees the first exchange and routing key. Sending it adds no
 * default header and runs no post-processor of the template. It is no longer a request, and does not expire.
 *
 * @example
 * const later = await outbox.prepare('', delivery.queue, deferredCopy(delivery));
 */
export function deferredCopy(delivery: Delivery): Message {
  const { wire, arrival } = attemptOf(delivery, 'deferredCopy()').held;
  const { userId: _user, expiration: _ttl, replyTo: _caller, ...properties } = wire.properties;
  const copy = fromWire(Buffer.from(wire.content), { ...properties, deliveryMode: 2 }, arrival.headers);
  const { headers } = copy.properties;
  for (const name of [...DROPPED_FROM_COPIES, HeaderNames.retryCount]) delete headers[name];
  headers[HeaderNames.deferred] = { exchange: arrival.exchange, routingKey: arrival.routingKey };
  return copy;
}

/**
 * Has the listener of `delivery` handle a copy from `deferredCopy()` now, in that delivery's slot. The copy passes through
 * the interceptors and is decoded as usual, in a context of its own. If it fails, the call rejects, and nothing is retried.
 */
export async function handleDeferred(delivery: Delivery, copy: Message): Promise<void> {
  const { held, pipeline, signal, deliveryTag, queue } = attemptOf(delivery, 'handleDeferred()');
  if (!pipeline) throw new ConfigError("handleDeferred() takes the delivery of a listener's handler.");
  const { plan, clock } = held;
  const fields = { exchange: '', routingKey: queue, deliveryTag, redelivered: false };
  const wire = { fields, properties: toWire(copy.properties), content: copy.body };
  const message = {
    wire,
    arrival: arrivalOf(wire, queue, clock),
    plan,
    clock,
    offset: undefined,
    isRedelivered: false,
    isFinished: false,
  };

  let failure: { error: unknown } | undefined;
  const fail = (_: unknown, error: unknown) => void (attempt.claim('nacked') && (failure = { error }));
  const nack = () => fail(attempt, new NonRetryableError('The message was nacked.'));
  const attempt: AttemptAt<typeof message> = new AttemptAt(message, 1, { ack: ignore, nack, fail });
  const abort = () => {
    fail(attempt, signal.reason);
    attempt.abort(signal.reason as Error);
  };
  signal.throwIfAborted();
  signal.addEventListener('abort', abort);
  try {
    await attempt.enter(async (context) => {
      attempt.context = context;
      await finalResult(await pipeline.run([attempt]), [attempt]);
    });
  } finally {
    signal.removeEventListener('abort', abort);
  }
  if (failure) throw failure.error;
}

function attemptOf(delivery: Delivery, call: string): Attempt {
  if (delivery instanceof AttemptAt) return delivery as Attempt;
  throw new ConfigError(`${call} takes the delivery that a handler was given.`);
}
