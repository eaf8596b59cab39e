import { checkArguments, is, messageOf, quote } from '#internal';
import { actOnParked, count, masked, UnknownLimitsError } from '#operations';
import type { Backend } from './backend.js';
import { MAX_SCAN, needOutbox } from './reads.js';
import { HttpError } from './request.js';

/** What the page sends to replay or delete parked messages. */
export interface ParkedWrite {
  readonly queue: string;
  readonly refs: readonly string[];
  readonly scan: number;
  readonly body?: string;
  /** Whether to replay although the queue's limits are not known. */
  readonly force?: boolean;
}

export interface WriteResult {
  readonly asked: number;
  readonly done: number;
  readonly notFound: number;
  readonly problem: string | null;
  /** Nothing was replayed, because the queue's limits are not known. */
  readonly needsForce?: true;
}

const REMEMBERED = 1000;
const LOGGED_REFS = 20;
const NEEDS_FORCE =
  "The queue's limits are not known, because the console has no management URL. If the queue has a length limit and is " +
  'full, a replay makes it drop its oldest messages.';

const parkedSchema = is.object<ParkedWrite & { id: string }>(
  {
    id: is.shortText,
    queue: is.shortText,
    refs: is.list(is.shortText, 1),
    scan: is.integer(1, MAX_SCAN),
    body: is.code('a string', (value) => typeof value === 'string'),
    force: is.boolean,
  },
  { required: ['id', 'queue', 'refs', 'scan'] },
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

  carryOut(kind: string, request: unknown, address: string | undefined): Promise<WriteResult> {
    const { what, queue, run } = this.#read(kind, request);
    const { id } = request as { id: string };
    if (!this.#recent.has(id)) this.#recent.set(id, this.#logged(`${what}, for ${address}`, queue, run));
    if (this.#recent.size > REMEMBERED) this.#recent.delete(this.#recent.keys().next().value!);
    return this.#recent.get(id)!;
  }

  #read(kind: string, request: unknown): { what: string; queue?: string; run: () => Promise<WriteResult> } {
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
      const outbox = needOutbox(this.#backend.subject.outbox);
      const run = async () => {
        const done = await (kind === 'retry' ? outbox.resend(rows) : outbox.discard(rows));
        return { asked: rows.length, done, notFound: rows.length - done, problem: null };
      };
      return { what: `${kind} the outbox's rows ${rows.join(', ')}`, run };
    }
    if (kind !== 'replay' && kind !== 'delete') throw new HttpError(404, 'There is no such action.');
    checkArguments('The request', [parkedSchema, request]);
    const { queue, refs, scan, body, force } = request as ParkedWrite;
    if (body !== undefined && (kind !== 'replay' || refs.length > 1))
      throw new HttpError(400, 'A new body is allowed only in a replay of one message.');
    const which = refs.length <= LOGGED_REFS ? ` (${refs.join(', ')})` : '';
    return {
      what: `${body === undefined ? '' : 'edit and '}${kind} ${count(refs.length, 'parked message')} of ${quote(queue)}${which}${force ? ', by force' : ''}`,
      queue,
      run: () =>
        this.#backend
          .withParked(queue, (open) => actOnParked(open, { kind, refs, scan, body, force }))
          .catch((error: unknown) => {
            if (!(error instanceof UnknownLimitsError)) throw error;
            return { asked: refs.length, done: 0, notFound: 0, problem: NEEDS_FORCE, needsForce: true };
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
