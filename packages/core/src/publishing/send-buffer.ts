import { PublishError } from './publish-error';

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

  release(bytes: number): void {
    this.#used -= bytes;
    this.#count--;
    this.#full = undefined;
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
