import type { Job } from './ledger.js';
import { isGraceful, mayRepeatMembers, repeatsNothing, type Scenario } from './scenario.js';

/** One message of the stream. A send that was repeated gives two of them, with one job. */
interface Reading {
  readonly job: Job;
  readonly offset: number;
  /** On the ledger's own clock, which ticks at each entry. */
  lastBegin: number;
  firstSuccess: number;
  successes: number;
  hasEffect: boolean;
}

/** A message as the witness finds it in the stream. */
export interface Stored {
  readonly job: Job;
  readonly headers: readonly string[];
}

const MARKS_OF_FAILURE = /^(retry-count|leveret-retry-wait|x-exception-.*|x-original-queue|x-leveret-redelivered)$/;

/** The promises that only a stream makes. It also stands in for the database behind `lastOffset`. */
export class StreamLedger {
  lastOffset: number | undefined;
  readonly #scenario: Scenario;
  readonly #breach: (promise: string, detail: string) => void;
  readonly #readings = new Map<string, Reading>();
  #clock = 0;

  constructor(scenario: Scenario, breach: (promise: string, detail: string) => void) {
    this.#scenario = scenario;
    this.#breach = breach;
  }

  began(job: Job, offset: number): void {
    this.#readingOf(job, offset).lastBegin = ++this.#clock;
  }

  succeeded(job: Job, offset: number): void {
    const reading = this.#readingOf(job, offset);
    if (reading.successes++ === 0) reading.firstSuccess = ++this.#clock;
    // As `UPDATE … WHERE offset < $new` does.
    if (offset > (this.lastOffset ?? -1)) [this.lastOffset, reading.hasEffect] = [offset, true];
  }

  /** For all that the stream holds at the end. */
  found(messages: readonly Stored[]): void {
    const { faults } = this.#scenario;
    // The sender repeats a send whose confirm was lost, and the broker a dead letter that found no way out.
    const mayBeSentTwice = ({ behaviour }: Job) =>
      faults.includes('kill broker') ||
      faults.includes('restart broker') ||
      (behaviour.startsWith('delayed') && !faults.every(isGraceful));
    const ids = new Set<number>();
    for (const { job, headers } of messages) {
      const isCopy = ids.has(job.id) && !mayBeSentTwice(job);
      if (isCopy || headers.some((name) => MARKS_OF_FAILURE.test(name)))
        this.#breach('nothing added to the stream', `message ${job.id} (${job.behaviour}), with ${headers.join(', ')}`);
      ids.add(job.id);
    }
  }

  close(): void {
    const { stream, faults } = this.#scenario;
    const all = [...this.#readings.values()];
    const repeated = all.filter(({ successes }) => successes > 1);
    // The position stays before an unfinished message, so what had overtaken that one is read again.
    const hasOvertaken = ({ offset, firstSuccess }: Reading) =>
      all.some((other) => other.offset < offset && other.lastBegin > firstSuccess);
    if (stream === 'unnamed') this.#refuse('no second delivery within one run', repeated);
    else if (faults.every(isGraceful) && !mayRepeatMembers(this.#scenario))
      this.#refuse(
        'no second delivery after a stop',
        repeatsNothing(this.#scenario) ? repeated : repeated.filter((each) => !hasOvertaken(each)),
      );
    if (stream === 'lastOffset')
      this.#refuse(
        'one effect for each message',
        all.filter(({ successes, hasEffect }) => successes > 0 && !hasEffect),
      );
  }

  #refuse(promise: string, readings: readonly Reading[]): void {
    const examples = readings.slice(0, 3).map(({ job, offset }) => `message ${job.id} at offset ${offset}`);
    if (readings.length > 0) this.#breach(promise, `${readings.length}, such as ${examples.join(', ')}`);
  }

  #readingOf(job: Job, offset: number): Reading {
    const key = `${job.id} ${offset}`;
    if (!this.#readings.has(key))
      this.#readings.set(key, { job, offset, lastBegin: 0, firstSuccess: Infinity, successes: 0, hasEffect: false });
    return this.#readings.get(key)!;
  }
}
