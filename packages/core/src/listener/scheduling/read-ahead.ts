import { withoutPayload } from '../../conversion/concealing';
import { formatDuration, toMillis } from '../../support/duration';
import { NonRetryableError } from '../../support/errors';
import { andThen, isPromise, type MaybePromise, observe } from '../../support/maybe-async';
import { show } from '../../support/text';
import { ignore, settled } from '../../support/waiting';
import { inAttempt, type Pipeline } from '../handling/pipeline';
import type { OrderBy } from '../options/listener-options';
import type { ListenerSettings } from '../options/listener-settings';
import { type HeldMessage, type Attempt } from '../state/held-message';
import { isSealed, isStored } from '../../body/layers';
import { Semaphore } from '../../support/semaphore';

/** Decodes messages before they have a slot, and notes their ordering keys. A failure is kept for the first attempt. */
export class ReadAhead {
  readonly #settings: ListenerSettings;
  readonly #pipeline: Pipeline;
  readonly #oneStoredBody = new Semaphore(1);

  constructor(settings: ListenerSettings, pipeline: Pipeline) {
    this.#settings = settings;
    this.#pipeline = pipeline;
  }

  readonly read = (message: HeldMessage): MaybePromise<void> =>
    isStored(message.wire.properties) ? this.#readStored(message) : this.#read(message);

  /** A whole prefetch window of large bodies would not fit into memory, so each is dropped, and fetched again for its handler. */
  async #readStored(message: HeldMessage): Promise<void> {
    await this.#oneStoredBody.acquire();
    if (message.state.is === 'arriving') await this.#read(message);
    this.#oneStoredBody.release();
    if (message.state.is !== 'arriving') return;
    const { attempt, reading } = message.attempt;
    message.repeat(attempt);
    if (reading?.failed) message.attempt.reading = reading;
  }

  #read(message: HeldMessage): MaybePromise<void> {
    const { orderBy, timeout } = this.#settings;
    const { attempt } = message;
    const decode = () => {
      const payload = this.#pipeline.read(attempt);
      return timeout !== undefined && isPromise(payload) ? within(toMillis(timeout), payload, message) : payload;
    };
    // The wait for a store or a key is no fault of the message, so the timeout does not cover it.
    const open = () => (isSealed(message.wire.properties) ? andThen(this.#pipeline.open(attempt), decode) : decode());
    const read = () =>
      andThen(open(), (payload) => (orderBy && message.noteKey(keyOf(payload, attempt, orderBy)), payload));
    // Post-processors and orderBy are part of the first attempt, which goes on in their context.
    return observe(
      () => attempt.enter(() => inAttempt([attempt], read)),
      (outcome) => {
        if (message.attempt === attempt || (outcome.failed && message.state.is === 'arriving'))
          message.attempt.reading = outcome;
      },
    );
  }
}

async function within(
  timeout: number,
  payload: PromiseLike<unknown>,
  { clock, window }: HeldMessage,
): Promise<unknown> {
  if (await settled(payload, { timeout, clock, signal: window.signal })) return payload;
  throw new NonRetryableError(`Reading the message for orderBy took over ${formatDuration(timeout)}.`);
}

function keyOf(payload: unknown, attempt: Attempt, orderBy: OrderBy): unknown {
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
