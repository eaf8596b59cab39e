import { createHash, randomUUID } from 'node:crypto';
import { formatDuration, MINUTE, toMillis } from '../support/duration';
import { ConversionError, RabbitError } from '../support/errors';
import { messageOf } from '../support/text';
import { settled } from '../support/waiting';
import type { LargeBodyOptions } from './body-options';
import { inChunks } from './chunks';
import { BODY_UNAVAILABLE } from './key-ring';

/** What a message carries in place of its body. It is not JSON, so that nobody takes it for a payload. */
const REFERENCE = /^leveret-stored ([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}) (\d{1,15}) ([0-9a-f]{64})$/;
const MAX_REFERENCE_BYTES = 200;
export const DEFAULT_STORE_TIMEOUT = MINUTE;

/** Puts bodies into a store, and fetches and checks them. */
export class StoredBodies {
  readonly #options: LargeBodyOptions;
  readonly #maxBytes: number;

  constructor(options: LargeBodyOptions, maxBytes: number) {
    this.#options = options;
    this.#maxBytes = maxBytes;
  }

  /** Resolves to the reference. */
  async put(body: Buffer): Promise<Buffer> {
    this.#expectSize(body.length);
    const [name, hash] = [randomUUID(), createHash('sha256')];
    await inChunks(body, (chunk) => void hash.update(chunk));
    await this.#call('The body cannot be stored', (signal) => this.#options.store.put(name, body, signal));
    return Buffer.from(`leveret-stored ${name} ${body.length} ${hash.digest('hex')}`);
  }

  /** It never reads more than the reference says, and the caller owns the result. */
  async get(reference: Buffer): Promise<Buffer> {
    const [, name, digits, sha256] = REFERENCE.exec(reference.toString('latin1', 0, MAX_REFERENCE_BYTES)) ?? [];
    if (!name)
      throw new ConversionError(
        'The body is labelled as stored, but holds no reference of the form that Leveret writes.',
      );
    const size = Number(digits);
    this.#expectSize(size);
    const outcome = await this.#call(`The stored body ${name} cannot be fetched`, async (signal) => {
      const chunks = await this.#options.store.get(name, signal);
      if (!chunks) return 'is not in the store. It may have expired there, or its sender uses another store';
      const [body, hash] = [Buffer.allocUnsafeSlow(size), createHash('sha256')];
      let length = 0;
      for await (const chunk of chunks) {
        signal.throwIfAborted();
        if (length + chunk.length > size) return `has over the ${size} bytes that it was sent with`;
        body.set(chunk, length);
        await inChunks(body.subarray(length, (length += chunk.length)), (part) => void hash.update(part));
      }
      if (length < size) return `has ${length} of the ${size} bytes that it was sent with`;
      return hash.digest('hex') === sha256 ? body : 'has changed since it was sent';
    });
    if (typeof outcome === 'string') throw new ConversionError(`The stored body ${name} ${outcome}.`);
    return outcome;
  }

  #expectSize(size: number): void {
    if (size <= this.#maxBytes) return;
    throw new ConversionError(
      `The body has ${size} bytes, and the limit is ${this.#maxBytes}. Send less, or raise limits.maxStoredBytes.`,
    );
  }

  async #call<T>(what: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const timeout = toMillis(this.#options.timeout ?? DEFAULT_STORE_TIMEOUT);
    const controller = new AbortController();
    const result = (async () => work(controller.signal))();
    try {
      if (await settled(result, { timeout })) return await result;
      controller.abort();
      throw new Error(`the store did not finish within ${formatDuration(timeout)} (largeBodies.timeout).`);
    } catch (cause) {
      throw new RabbitError(BODY_UNAVAILABLE, `${what}: ${messageOf(cause)}`, { cause });
    }
  }
}
