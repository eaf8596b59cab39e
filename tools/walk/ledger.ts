import { Journal } from './journal.js';
import {
  type Behaviour,
  breakerDelaysOf,
  type Fault,
  hasReader,
  isGraceful,
  keepsOrder,
  mayRepeatMembers,
  type Scenario,
  retriesLocally,
} from './scenario.js';
import { StreamLedger } from './stream-ledger.js';
import type { Process } from './venue.js';
import { WalkBodies } from './bodies.js';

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
  readonly notBefore: Map<string, number>;
  calls: number;
  /** By `performance.now()`: its first call and its latest. */
  calledAt: [number, number] | undefined;
  successes: number;
  /** How many calls of any message had succeeded at its first failure, and at its latest. */
  failedAfter: [number, number] | undefined;
  isParked: boolean;
}

export interface Breach {
  readonly promise: string;
  readonly detail: string;
}

type Caller = Pick<Process, 'name' | 'hasCrashed'>;

export const ATTEMPTS = 4;
export const RATE_LIMIT = { max: 10, per: 100 };
/** Bursts use the keys below this one. A message with this key or a higher one only shows that the dependency works. */
export const KEYS = 6;
const MAX_CALLS_PER_FAULT = 6;
/** The breaker's window, in messages: 20 calls with a batch of four. */
const BREAKER_WINDOW = 80;
const ONLY_PROCESS: Caller = { name: 'the service', hasCrashed: false };
/** How many times a fault can make the listener begin again, where that is more than once. */
const RESTARTS: Partial<Record<Fault, number>> = {
  'many stops': 8,
  'many crashes': 3,
  'deploy during outage': 3,
  'crashing message': 8,
};

export function tenantOf({ id }: Job): string {
  return `tenant ${Math.floor(id / 3) % 50}`;
}

/** Notes what happens to each message, and judges that by the promises. */
export class Ledger {
  readonly entries: Entry[] = [];
  readonly breaches: Breach[] = [];
  readonly journal = new Journal();
  /** There if the queue is a stream. */
  readonly stream: StreamLedger | undefined;
  readonly bodies: WalkBodies;
  lastProgress = performance.now();
  isOrderGivenUp = false;
  /** Every handler fails meanwhile. */
  isDependencyDown = false;
  hasCheckFailed = false;
  /** The walk has given up waiting for something, during which calls may have piled up. */
  isCutShort = false;
  /** Poison messages throw a `NonRetryableError` from now on. */
  isPoisonFinal = false;
  readonly #scenario: Scenario;
  readonly #firstSuccesses: Entry[] = [];
  #successes = 0;
  /** By `performance.now()`: the latest calls of all processes. */
  readonly #recentCalls: number[] = [];
  #running: { readonly job: Job; readonly process: Caller }[] = [];
  /** For each process: its successes, and how many there had been when each message or key last failed. */
  readonly #outcomes = new Map<Caller, { successes: number; readonly failures: Map<number, [Job, number]> }>();

  constructor(scenario: Scenario) {
    this.#scenario = scenario;
    this.bodies = new WalkBodies(scenario);
    this.stream = scenario.stream && new StreamLedger(scenario, (promise, detail) => this.breach(promise, detail));
  }

  /** Confirmed, and neither handled nor parked. */
  get open(): Entry[] {
    return this.entries.filter((each) => each.isConfirmed && !each.isExcused && each.successes === 0 && !each.isParked);
  }

  breach(promise: string, detail: string): void {
    if (this.breaches.some((each) => each.promise === promise)) return;
    this.breaches.push({ promise, detail });
    this.journal.note(`BROKEN: ${promise}`);
  }

  add(job: Omit<Job, 'id'>, route: string, delay: number): Entry {
    const counts = {
      calls: 0,
      calledAt: undefined,
      failedAfter: undefined,
      successes: 0,
      isConfirmed: false,
      isExcused: false,
      isParked: false,
    };
    const entry = {
      job: { ...job, id: this.entries.length },
      route,
      notBefore: new Map([['1', Date.now() + delay]]),
      ...counts,
    };
    this.entries.push(entry);
    this.journal.note(
      `(${job.behaviour}, key ${job.key}) is sent${delay ? ` with a delay of ${delay} ms` : ''}`,
      entry.job.id,
    );
    return entry;
  }

  /** For each call of a handler, be it with one message or a batch. */
  called(): void {
    if (!this.#scenario.sharedLimit || !this.#scenario.rateLimit) return;
    const [calls, now] = [this.#recentCalls, performance.now()];
    while (now - calls[0]! >= RATE_LIMIT.per) calls.shift();
    if (calls.push(now) > RATE_LIMIT.max + 2)
      this.breach('the shared limit holds', `${calls.length} calls in one period`);
  }

  began(job: Job, attempt: number, route: string, process = ONLY_PROCESS, tag = 0): void {
    const entry = this.entries[job.id]!;
    entry.calls++;
    const now = performance.now();
    if (job.key < KEYS) this.lastProgress = now;
    entry.calledAt = [entry.calledAt?.[0] ?? now, now];
    this.journal.note(`begins attempt ${attempt} in ${process.name}`, job.id);
    this.#checkKeyIsFree(job, process);
    this.#running.push({ job, process });
    // The handler may never end, so its timeout is noted now.
    if (job.behaviour === 'hangs once') this.#noteFailure(job, process);
    if (attempt > entry.calls || (attempt > ATTEMPTS && !this.#scenario.circuitBreaker))
      this.breach('attempts are counted', `call ${entry.calls} of ${nameOf(entry)} was attempt ${attempt}`);
    // Timers round to milliseconds.
    const early = (entry.notBefore.get(this.#nameOfAttempt(attempt, process, tag)) ?? 0) - Date.now() - 2;
    if (early > 0) this.breach('never early', `attempt ${attempt} of ${nameOf(entry)} came ${early} ms early`);
    if (route !== entry.route)
      this.breach('same route', `${nameOf(entry)} went to ${entry.route}, and came from ${route}`);
  }

  mustWait(job: Job, attempt: number, wait: number, process = ONLY_PROCESS, tag = 0): void {
    const { notBefore } = this.entries[job.id]!;
    const name = this.#nameOfAttempt(attempt, process, tag);
    if (retriesLocally(this.#scenario) || !notBefore.has(name)) notBefore.set(name, Date.now() + wait);
  }

  /** Local attempts start again with each delivery, and two deliveries of one message can wait side by side. */
  #nameOfAttempt(attempt: number, process: Caller, tag: number): string {
    return attempt > 1 && retriesLocally(this.#scenario) ? `${attempt} ${process.name} ${tag}` : String(attempt);
  }

  failed(job: Job, error: unknown, process = ONLY_PROCESS): void {
    this.#ended(job, process, `fails (${String(error)})`);
    this.#noteFailure(job, process);
  }

  succeeded(job: Job, process = ONLY_PROCESS): void {
    const entry = this.entries[job.id]!;
    this.#ended(job, process, 'succeeds');
    this.#outcomesOf(process).successes++;
    this.#successes++;
    if (entry.successes++ === 0) this.#firstSuccesses.push(entry);
  }

  breakerOpened(process: Caller): void {
    const { successes, failures } = this.#outcomesOf(process);
    const { batch, acknowledgeMode, prefetch = 32 } = this.#scenario;
    // With manual acks, the breaker counts a success only at its ack.
    const window = (batch ? BREAKER_WINDOW : BREAKER_WINDOW / 4) + (acknowledgeMode === 'manual' ? prefetch : 0);
    const recent = [...failures.values()].filter(([, successesThen]) => successes - successesThen < window);
    // A failed check opens the breaker, whatever the messages have done.
    if (recent.length === 1 && !this.hasCheckFailed)
      this.breach('one message or key never opens the breaker', `${nameOf({ job: recent[0]![0] })} in ${process.name}`);
  }

  /** For a body as the broker has it, or as a handler got it. */
  jobIn(body: Buffer, isFromBroker: boolean): Job {
    return JSON.parse((isFromBroker || body[0] !== 0x7b ? this.bodies.open(body) : body).toString()) as Job;
  }

  /** Or skipped, by a stream's reader that has no name. */
  parked(job: Job, why: unknown): void {
    const entry = this.entries[job.id]!;
    entry.isParked = true;
    this.journal.note(`is found parked: ${String(why)}`, job.id);
    if (job.behaviour === 'crashes') return;
    // The circuit breaker cannot tell a message that has failed both before and after a success from a poison message.
    const [first, last] = entry.failedAfter ?? [0, 0];
    const looksLikePoison = this.#scenario.circuitBreaker && last > first;
    if (job.behaviour !== 'poison' && !looksLikePoison)
      this.breach('no good message parked', `${nameOf(entry)}: ${String(why)}`);
    else if (entry.calls < ATTEMPTS && !this.isPoisonFinal)
      this.breach('every attempt is used', `${nameOf(entry)} was parked after ${entry.calls} calls: ${String(why)}`);
  }

  /** Once all is over. */
  close(): void {
    const { faults } = this.#scenario;
    // A named reader gives up its place in a pause, and begins again at its position.
    const restartsOf = (fault: Fault) =>
      RESTARTS[fault] ?? (fault === 'many pauses' && hasReader(this.#scenario) ? 8 : 1);
    const restarts = faults.reduce((sum, fault) => sum + restartsOf(fault), 1);
    const probeInterval = this.#scenario.circuitBreaker ? breakerDelaysOf(this.#scenario).maxDelay : Infinity;
    const looping = this.entries.find(
      ({ calls, calledAt: [first, last] = [0, 0] }) =>
        calls > MAX_CALLS_PER_FAULT * restarts + (2 * (last - first)) / probeInterval,
    );
    if (looping && !this.isCutShort)
      this.breach('no hot loop', `${nameOf(looping)} was handled ${looping.calls} times`);
    const repeatsNone = faults.every(isGraceful) && !mayRepeatMembers(this.#scenario);
    const repeated = repeatsNone ? this.entries.filter(({ successes }) => successes > 1) : [];
    if (this.stream) this.stream.close();
    else if (repeated.length > 0) this.breach('no second delivery after a stop', listOf(repeated));
    if (keepsOrder(this.#scenario)) this.#checkOrder();
  }

  /** A process that has lost its connection cannot stop its handlers at once, so only without outages does this span processes. */
  #checkKeyIsFree(job: Job, process: Caller): void {
    if (!this.#scenario.orderBy) return;
    this.#running = this.#running.filter((each) => !each.process.hasCrashed);
    for (const other of this.#running.filter((each) => each.job.key === job.key)) {
      const detail = `${nameOf({ job })} began in ${process.name} while ${nameOf(other)} ran in ${other.process.name}`;
      if (other.process === process) this.breach('one handler for a key', detail);
      else if (this.#scenario.faults.every(isGraceful)) this.breach('one process for a key', detail);
    }
  }

  #ended(job: Job, process: Caller, how: string): void {
    this.journal.note(`${how} in ${process.name}`, job.id);
    const index = this.#running.findIndex((each) => each.job.id === job.id && each.process === process);
    if (index >= 0) this.#running.splice(index, 1);
  }

  #noteFailure(job: Job, process: Caller): void {
    const entry = this.entries[job.id]!;
    entry.failedAfter = [entry.failedAfter?.[0] ?? this.#successes, this.#successes];
    const { successes, failures } = this.#outcomesOf(process);
    failures.set(this.#scenario.orderBy ? job.key : job.id, [job, successes]);
  }

  #outcomesOf(process: Caller) {
    if (!this.#outcomes.has(process)) this.#outcomes.set(process, { successes: 0, failures: new Map() });
    return this.#outcomes.get(process)!;
  }

  #checkOrder(): void {
    if (this.isOrderGivenUp) return;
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
  return isConfirmed && !behaviour.startsWith('delayed') && behaviour !== 'urgent retry' && behaviour !== 'crashes';
}

function nameOf({ job }: Pick<Entry, 'job'>): string {
  return `message ${job.id} (${job.behaviour})`;
}

export function listOf(entries: readonly Entry[]): string {
  return `${entries.length}, such as ${entries.slice(0, 3).map(nameOf).join(', ')}`;
}
