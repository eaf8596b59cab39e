import { type Behaviour, hasReader, isGraceful, keepsOrder, type Scenario } from './scenario.js';
import { StreamLedger } from './stream-ledger.js';

/** The payload of each message. */
export interface Job {
  readonly id: number;
  readonly key: number;
  readonly behaviour: Behaviour;
  /** Of its delay, or of the retry that it asks for. */
  readonly wait: number;
}

export interface Entry {
  readonly job: Job;
  readonly route: string;
  isConfirmed: boolean;
  /** It may have been in the queue when that was deleted. */
  isExcused: boolean;
  /** For each attempt, the earliest time at which it may start. */
  readonly notBefore: Map<number, number>;
  calls: number;
  successes: number;
  isParked: boolean;
}

export interface Breach {
  readonly promise: string;
  readonly detail: string;
}

const MAX_CALLS_PER_FAULT = 6;

/** Notes what happens to each message, and judges that by the promises. */
export class Ledger {
  readonly entries: Entry[] = [];
  readonly breaches: Breach[] = [];
  /** There if the queue is a stream. */
  readonly stream: StreamLedger | undefined;
  lastProgress = performance.now();
  isPaused = false;
  /** Every handler fails meanwhile. */
  isDependencyDown = false;
  readonly #scenario: Scenario;
  readonly #firstSuccesses: Entry[] = [];

  constructor(scenario: Scenario) {
    this.#scenario = scenario;
    this.stream = scenario.stream && new StreamLedger(scenario, (promise, detail) => this.breach(promise, detail));
  }

  /** Confirmed, and neither handled nor parked. */
  get open(): Entry[] {
    return this.entries.filter((each) => each.isConfirmed && !each.isExcused && each.successes === 0 && !each.isParked);
  }

  breach(promise: string, detail: string): void {
    if (!this.breaches.some((each) => each.promise === promise)) this.breaches.push({ promise, detail });
  }

  add(job: Omit<Job, 'id'>, route: string, delay: number): Entry {
    const counts = { calls: 0, successes: 0, isConfirmed: false, isExcused: false, isParked: false };
    const entry = {
      job: { ...job, id: this.entries.length },
      route,
      notBefore: new Map([[1, Date.now() + delay]]),
      ...counts,
    };
    this.entries.push(entry);
    return entry;
  }

  began(job: Job, attempt: number, route: string): void {
    const entry = this.entries[job.id]!;
    entry.calls++;
    this.lastProgress = performance.now();
    if (this.isPaused) this.breach('no handler in a pause', nameOf(entry));
    // Timers round to milliseconds.
    const early = (entry.notBefore.get(attempt) ?? 0) - Date.now() - 2;
    if (early > 0) this.breach('never early', `attempt ${attempt} of ${nameOf(entry)} came ${early} ms early`);
    if (route !== entry.route)
      this.breach('same route', `${nameOf(entry)} went to ${entry.route}, and came from ${route}`);
  }

  failed(job: Job, attempt: number, wait: number): void {
    const { notBefore } = this.entries[job.id]!;
    if (!notBefore.has(attempt + 1)) notBefore.set(attempt + 1, Date.now() + wait);
  }

  succeeded(job: Job): void {
    const entry = this.entries[job.id]!;
    if (entry.successes++ === 0) this.#firstSuccesses.push(entry);
  }

  /** Or skipped, by a stream's reader that has no name. */
  parked(job: Job, why: unknown): void {
    const entry = this.entries[job.id]!;
    entry.isParked = true;
    if (job.behaviour !== 'poison') this.breach('no good message parked', `${nameOf(entry)}: ${String(why)}`);
  }

  /** Once all is over. */
  close(): void {
    const { faults } = this.#scenario;
    // A named reader gives up its place in a pause, and begins again at its position.
    const series = ['many stops', hasReader(this.#scenario) && 'many pauses'];
    const restarts = faults.reduce((sum, fault) => sum + (series.includes(fault) ? 8 : 1), 1);
    const looping = this.entries.find(({ calls }) => calls > MAX_CALLS_PER_FAULT * restarts);
    if (looping) this.breach('no hot loop', `${nameOf(looping)} was handled ${looping.calls} times`);
    const repeated = faults.every(isGraceful) ? this.entries.filter(({ successes }) => successes > 1) : [];
    if (this.stream) this.stream.close();
    else if (repeated.length > 0) this.breach('no second delivery after a stop', listOf(repeated));
    if (keepsOrder(this.#scenario)) this.#checkOrder();
  }

  #checkOrder(): void {
    const last = new Map<number, Entry>();
    for (const entry of this.#firstSuccesses.filter(hasPlaceInOrder)) {
      const before = last.get(entry.job.key);
      if (before && before.job.id > entry.job.id)
        this.breach('order by key', `${nameOf(entry)} came after ${nameOf(before)}`);
      last.set(entry.job.key, entry);
    }
  }
}

function hasPlaceInOrder({ job: { behaviour }, isConfirmed }: Entry): boolean {
  return isConfirmed && !behaviour.startsWith('delayed') && behaviour !== 'urgent retry';
}

function nameOf({ job }: Entry): string {
  return `message ${job.id} (${job.behaviour})`;
}

export function listOf(entries: readonly Entry[]): string {
  return `${entries.length}, such as ${entries.slice(0, 3).map(nameOf).join(', ')}`;
}
