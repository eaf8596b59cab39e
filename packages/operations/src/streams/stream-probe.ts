import { type BrokerSession, HelperQueues, isRefusal } from '#internal';
import { possibleStreams, type Reader, readerOf } from './readers.js';

/** The broker logs an error for each probe that it refuses, and a queue hardly ever changes its type. */
const KIND_LIFETIME = 60_000;
/** Each read of a stream makes the broker load a chunk of it. */
const OFFSETS_LIFETIME = 5000;

/** A field is undefined if there is nothing to read, and the error if reading failed. */
export interface StreamOffsets {
  readonly first: number | undefined | Error;
  readonly last: number | undefined | Error;
  /** In the order of the readers. */
  readonly positions: readonly (number | undefined | Error)[];
}

/** Probes streams for facts that AMQP has no method for. It changes nothing, and caches them for a caller that polls. */
export class StreamProbe {
  readonly session: BrokerSession;
  readonly #answers = new Map<string, { readonly answer: Promise<unknown>; readonly expiresAt: number }>();

  constructor(session: BrokerSession) {
    this.session = session;
  }

  isStream(queue: string): Promise<boolean> {
    return this.#remember(['type', queue], KIND_LIFETIME, () => this.session.isStream(queue));
  }

  /** The reader whose own queue has this name, if there is one. */
  readerNamed(name: string): Promise<Reader | undefined> {
    return this.#remember(['reader', name], KIND_LIFETIME, async () => {
      const [candidates, positions] = [possibleStreams(name), HelperQueues.reader.position(name)];
      if (candidates.length === 0 || Buffer.byteLength(positions) > 255) return undefined;
      if (!(await this.isStream(positions))) return undefined;
      const lock = await this.session.queueInfo(HelperQueues.reader.lock(name)).catch((error: unknown) => {
        if (!isRefusal(error, 'accessRefused')) throw error;
        return 'hidden';
      });
      if (!lock) return undefined;
      for (const stream of candidates) if (await this.isStream(stream)) return readerOf(name, stream);
      return readerOf(name, candidates[0]!);
    });
  }

  /** All three only grow. Read in this order, a reader that keeps up never seems overtaken, or past the end. */
  offsetsOf(stream: string, readers: readonly string[]): Promise<StreamOffsets> {
    const { session } = this;
    const failure = (error: unknown) => error as Error;
    return this.#remember(['offsets', stream, ...readers], OFFSETS_LIFETIME, async () => ({
      first: await session.offsetAt(stream, 'first').catch(failure),
      positions: await Promise.all(readers.map((name) => session.positionOf(name).catch(failure))),
      last: await session.offsetAt(stream, 'last').catch(failure),
    }));
  }

  #remember<T>(question: readonly string[], lifetime: number, ask: () => Promise<T>): Promise<T> {
    const [key, now] = [JSON.stringify(question), performance.now()];
    if ((this.#answers.get(key)?.expiresAt ?? -Infinity) <= now)
      this.#answers.set(key, { answer: ask(), expiresAt: now + lifetime });
    return this.#answers.get(key)!.answer as Promise<T>;
  }
}
