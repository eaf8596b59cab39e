import { checkArguments, is, messageOf, quote } from '#internal';
import { actOnParked, count, masked, type Matching, UnknownLimitsError } from '#operations';
import type { Backend } from './backend.js';
import { needOutbox } from './outbox.js';
import type { Reply } from './reply.js';
import { HttpError } from './request.js';

/** What the page sends to replay or delete parked messages. It has either `refs` or `matching`. */
export interface ParkedWrite {
  readonly queue: string;
  readonly refs?: readonly string[];
  readonly matching?: Matching;
  readonly body?: string;
  /** Replayed messages carry it. Default: the request's id. */
  readonly replayId?: string;
  /** How many a replay sends in a second at most. */
  readonly rate?: number;
  /** Whether to replay although the queue's limits are not known. */
  readonly force?: boolean;
}

/** How far an action has read the queue, and how many messages it has handled. */
export interface Progress {
  readonly read: number;
  readonly total: number;
  readonly done: number;
}

export interface WriteResult {
  readonly asked: number;
  readonly done: number;
  readonly notFound: number;
  readonly problem: string | null;
  /** The connection to the broker was lost, so some that were handled may still be parked. */
  readonly isUncertain?: boolean;
  /** Nothing was replayed, because the queue's limits are not known. */
  readonly needsForce?: true;
}

const REMEMBERED = 1000;
const LOGGED_REFS = 20;
const NEEDS_FORCE =
  "The queue's limits are not known, because the console has no management URL. If the queue has a length limit and is " +
  'full, a replay makes it drop its oldest messages.';

const anyText = is.code('a string', (value) => typeof value === 'string');
const parkedSchema = is.object<ParkedWrite & { id: string }>(
  {
    id: is.shortText,
    queue: is.shortText,
    refs: is.list(is.shortText, 1),
    matching: is.object<Matching>(
      { search: is.shortText, pattern: anyText, count: is.integer(1), checksum: is.integer(0) },
      { required: ['count', 'checksum'] },
    ),
    body: anyText,
    replayId: is.shortText,
    rate: is.integer(1),
    force: is.boolean,
  },
  { required: ['id', 'queue'] },
);
const retrySchema = is.object<{ id: string; rows: number[] }>(
  { id: is.shortText, rows: is.list(is.integer(1), 1) },
  { required: ['id', 'rows'] },
);

const resumeSchema = is.object<{ id: string; listener: string }>(
  { id: is.shortText, listener: is.text },
  { required: ['id', 'listener'] },
);

/** Carries out each write once, and logs it. */
export class Writes {
  readonly #backend: Backend;
  /** By the id that the page gives a write. A browser or a proxy may send a request again. */
  readonly #recent = new Map<string, Promise<WriteResult>>();

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  carryOut(kind: string, request: unknown, address: string | undefined, reply: Reply): Promise<WriteResult> {
    const { what, queue, run } = this.#read(kind, request, reply);
    const { id } = request as { id: string };
    if (!this.#recent.has(id)) this.#recent.set(id, this.#logged(`${what}, for ${address}`, queue, run));
    if (this.#recent.size > REMEMBERED) this.#recent.delete(this.#recent.keys().next().value!);
    return this.#recent.get(id)!;
  }

  #read(
    kind: string,
    request: unknown,
    reply: Reply,
  ): { what: string; queue?: string; run: () => Promise<WriteResult> } {
    if (kind === 'resume') {
      checkArguments('The request', [resumeSchema, request]);
      const { listener } = request as { listener: string };
      const { rabbit } = this.#backend.subject;
      if (!rabbit) throw new HttpError(404, 'This console runs no listeners.');
      const run = async () => {
        await rabbit.listener(listener).resume();
        return { asked: 1, done: 1, notFound: 0, problem: null };
      };
      return { what: `resume the listener ${quote(listener)}`, run };
    }
    if (kind === 'retry' || kind === 'discard') {
      checkArguments('The request', [retrySchema, request]);
      const { rows } = request as { rows: number[] };
      const outbox = needOutbox(this.#backend.subject);
      const run = async () => {
        const done = await (kind === 'retry' ? outbox.resend(rows) : outbox.discard(rows));
        return { asked: rows.length, done, notFound: rows.length - done, problem: null };
      };
      return { what: `${kind} the outbox's rows ${rows.join(', ')}`, run };
    }
    if (kind !== 'replay' && kind !== 'delete') throw new HttpError(404, 'There is no such action.');
    checkArguments('The request', [parkedSchema, request]);
    const { id, replayId = id, queue, refs, matching, body, rate, force } = request as ParkedWrite & { id: string };
    const choice = refs ?? matching;
    if (!choice || (refs && matching)) throw new HttpError(400, 'The request needs either refs or matching.');
    if (body !== undefined && (kind !== 'replay' || refs?.length !== 1))
      throw new HttpError(400, 'A new body is allowed only in a replay of one message.');
    const asked = refs?.length ?? matching!.count;
    const which = refs && asked <= LOGGED_REFS ? ` (${refs.join(', ')})` : '';
    const watch = {
      signal: reply.signal,
      onProgress: (read: number, total: number, done: number) =>
        asked > 1 && reply.progress((): Progress => ({ read, total, done })),
    };
    return {
      what: `${body === undefined ? '' : 'edit and '}${kind} ${count(asked, 'parked message')} of ${quote(queue)}${which}${force ? ', by force' : ''}`,
      queue,
      run: () =>
        this.#backend
          .withParked(queue, reply, (open) =>
            actOnParked(open, { kind, id: replayId, choice, body, rate, force }, watch),
          )
          .catch((error: unknown) => {
            if (!(error instanceof UnknownLimitsError)) throw error;
            return { asked, done: 0, notFound: 0, problem: NEEDS_FORCE, needsForce: true };
          }),
    };
  }

  /** Also before, so that there is a record if the process dies in the middle. */
  async #logged(what: string, queue: string | undefined, run: () => Promise<WriteResult>): Promise<WriteResult> {
    const { log } = this.#backend.subject;
    const facts = { event: 'console.write', queue } as const;
    log.info(`The console begins to ${what}.`, facts);
    try {
      const result = await run();
      const problem = result.problem && masked(result.problem);
      if (result.needsForce) log.info(`The console has asked before it goes on to ${what}. ${problem}`, facts);
      else
        log[problem ? 'warn' : 'info'](
          `The console has done ${result.done} of ${result.asked}: ${what}.${problem ? ` ${problem}` : ''}`,
          facts,
        );
      return { ...result, problem };
    } catch (error) {
      log.warn(`The console has failed to ${what}. ${masked(messageOf(error))}`, { ...facts, error });
      throw error;
    }
  }
}
