import type { Delivery } from '../../message/delivery';
import { HeaderNames } from '../../message/header-names';
import type { Message } from '../../message/message';
import { fromWire, toWire } from '../../message/wire';
import { ConfigError } from '../../support/errors';
import { DROPPED_FROM_COPIES } from './message-copies';
import { AttemptAt } from '../state/attempt';
import type { Attempt } from '../state/held-message';
import { State } from '../state/states';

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
 * Has the listener handle copies from `deferredCopy()` next, one after the other, as if they had arrived with `delivery`. Each is
 * retried and parked by itself, and the broker keeps `delivery` until all are settled. They take turns with the messages that
 * have lost a race for `key`. Call it before `delivery` is settled.
 *
 * Each promise says what became of one copy. One that has `failed` is now in a retry queue or with the recoverer. One that has
 * `returned` has not been handled, and `delivery` comes again.
 */
export function handleDeferred(
  delivery: Delivery,
  copies: readonly Message[],
  key: string,
): Promise<'handled' | 'failed' | 'returned'>[] {
  const { held, queue, deliveryTag } = attemptOf(delivery, 'handleDeferred()');
  if (held.plan.stream)
    throw new ConfigError('handleDeferred() does not work on a stream, whose position cannot stand for the copies.');
  if (held.isFinished) return copies.map(() => Promise.resolve('returned'));
  const fields = { exchange: '', routingKey: queue, deliveryTag, redelivered: false };
  const wires = copies.map(({ properties, body }) => ({ fields, properties: toWire(properties), content: body }));
  let last = held;
  return wires.map((wire) => {
    const message = (last = held.window.insert(wire, last));
    return new Promise((resolve) => {
      message.onFinished = () =>
        resolve(
          message.attempt.state === 'acked'
            ? 'handled'
            : message.state.is === 'lost' || message.bundle!.isRequeued
              ? 'returned'
              : 'failed',
        );
      message.noteKey(held.key ?? key);
      message.move(State.waiting);
    });
  });
}

function attemptOf(delivery: Delivery, call: string): Attempt {
  if (delivery instanceof AttemptAt) return delivery as Attempt;
  throw new ConfigError(`${call} takes the delivery that a handler was given.`);
}
