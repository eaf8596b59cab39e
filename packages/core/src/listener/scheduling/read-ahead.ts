import { withoutPayload } from '../../conversion/concealing';
import { formatDuration, toMillis } from '../../support/duration';
import { NonRetryableError } from '../../support/errors';
import { andThen, isPromise, type MaybePromise, observe } from '../../support/maybe-async';
import { show } from '../../support/text';
import { ignore, settled } from '../../support/waiting';
import { inAttempt, type Pipeline } from '../handling/pipeline';
import type { OrderBy } from '../options/listener-options';
import type { ListenerSettings } from '../options/listener-settings';
import type { HeldMessage } from '../state/held-message';

/** Decodes a message before it has a slot, and notes its ordering key. A failure is kept for its first attempt. */
export function readAhead(
  message: HeldMessage,
  { orderBy, timeout }: ListenerSettings,
  pipeline: Pipeline,
): MaybePromise<void> {
  const { attempt } = message;
  const decode = () => {
    const payload = pipeline.read(attempt);
    return timeout !== undefined && isPromise(payload) ? within(toMillis(timeout), payload, message) : payload;
  };
  const read = () =>
    andThen(decode(), (payload) => (orderBy && message.noteKey(keyOf(payload, message, orderBy)), payload));
  // Post-processors and orderBy are part of the first attempt, which goes on in their context.
  return observe(
    () => attempt.enter(() => inAttempt([attempt], read)),
    (outcome) => void (attempt.reading = outcome),
  );
}

async function within(
  timeout: number,
  payload: PromiseLike<unknown>,
  { clock, window }: HeldMessage,
): Promise<unknown> {
  if (await settled(payload, { timeout, clock, signal: window.signal })) return payload;
  throw new NonRetryableError(`Reading the message for orderBy took over ${formatDuration(timeout)}.`);
}

function keyOf(payload: unknown, { attempt }: HeldMessage, orderBy: OrderBy): unknown {
  try {
    const key: unknown = orderBy(payload, attempt) ?? undefined;
    if (isPromise(key)) key.then(undefined, ignore);
    if (typeof key === 'object')
      throw new TypeError(`it gave ${show(key)}, which equals no other. Return a string or a number.`);
    return key;
  } catch (thrown) {
    const cause = withoutPayload(thrown, [payload, attempt.headers]);
    throw new NonRetryableError(`orderBy failed: ${cause.message}`, { cause });
  }
}
