import { PublishError } from './publish-error';
import { type MaybePromise, observe } from '../support/maybe-async';

/** What a send takes beside its body: properties, a promise and bookkeeping. */
const OVERHEAD = 1200;

/** Bounds the memory that unsettled sends hold. */
export class SendBuffer {
  readonly #limit: number;
  #used = 0;
  #count = 0;
  #full: PublishError | undefined;

  constructor(limit: number) {
    this.#limit = limit;
  }

  static sizeOf(body: Buffer, headers: Record<string, unknown> | undefined): number {
    return OVERHEAD + body.length + sizeOfValue(headers);
  }

  get stats(): { inFlight: number; bufferedBytes: number } {
    return { inFlight: this.#count, bufferedBytes: this.#used };
  }

  /** Returns the error to reject with, if there is no room. */
  reserve(bytes: number): PublishError | undefined {
    if (this.#used + bytes <= this.#limit) {
      this.#used += bytes;
      this.#count++;
      return undefined;
    }
    if (bytes > this.#limit) {
      const reason = `at ${bytes} bytes, it is larger than the whole send buffer`;
      return this.#error(reason, 'Send less at a time', new RangeError(reason));
    }
    // One error serves a whole flood, where an error for each would take more memory than the messages.
    return (this.#full ??= this.#error(
      'the send buffer is full',
      'The broker is unreachable or cannot keep up: wait for earlier sends',
    ));
  }

  release(bytes: number, sends = 1): void {
    this.#used -= bytes;
    this.#count -= sends;
    this.#full = undefined;
  }

  /**
   * Counts a body for as long as `work` takes, and throws if there is no room. One that goes to a store may be larger than the
   * whole buffer, so none counts for more than half of it.
   */
  holding<T>(body: Buffer, work: () => MaybePromise<T>): MaybePromise<T> {
    const bytes = Math.min(OVERHEAD + body.length, Math.floor(this.#limit / 2));
    const full = this.reserve(bytes);
    if (full) throw full;
    return observe(work, (outcome) => {
      this.release(bytes);
      if (outcome.failed) throw outcome.error;
      return outcome.value;
    }) as MaybePromise<T>;
  }

  #error(reason: string, advice: string, cause?: Error): PublishError {
    const message = `The message was not sent: ${reason} (${this.#limit} bytes). ${advice}, or raise template.bufferBytes.`;
    return new PublishError(message, { outcome: 'not-sent', reason, ...(cause && { cause }) });
  }
}

function sizeOfValue(value: unknown): number {
  if (typeof value === 'string' || Buffer.isBuffer(value)) return value.length;
  let size = 0;
  if (typeof value === 'object' && value !== null) {
    for (const key in value) size += 16 + key.length + sizeOfValue((value as Record<string, unknown>)[key]);
  }
  return size;
}
