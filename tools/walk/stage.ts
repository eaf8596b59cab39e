import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger, RabbitApplication } from 'leveret';
import { createHash } from 'node:crypto';
import { type Entry, KEYS, Ledger, listOf, tenantOf } from './ledger.js';
import { Random } from './random.js';
import { type Behaviour, hasReader, heartbeatOf, type Scenario } from './scenario.js';
import { contractOf, isRunning, type Library, READER_QUEUE, Service } from './service.js';
import type { Venue, Witness } from './venue.js';

const BURST = 40;
const MEMBERS = 5;
const HANDOVER = 'leveret.delay.handover';
export const LONGEST_WAIT = 500;

/** The walk cannot go on. The ledger says why. */
export class Halt extends Error {}

/** What one walk plays on: the service's replicas, a sender beside them, and the ledger. */
export class Stage {
  /** Whether one of the two exchanges that lead out of the delay levels has been deleted. */
  hasLostAWayOut = false;
  /** How many partitions the next process has. */
  partitions: number | undefined;
  readonly scenario: Scenario;
  readonly venue: Venue;
  readonly witness: Witness;
  readonly ledger: Ledger;
  readonly random: Random;
  readonly patience: number;
  /** The newest process of each replica. */
  readonly replicas: Service[] = [];
  readonly #library: Library;
  readonly #sender: RabbitApplication;
  readonly #services: Service[] = [];
  #victim = 0;

  constructor(library: Library, scenario: Scenario, venue: Venue) {
    this.#library = library;
    this.scenario = scenario;
    this.partitions = scenario.partitions;
    this.venue = venue;
    this.witness = venue.witness;
    this.patience = Math.max(venue.patience, 10 * heartbeatOf(scenario));
    this.ledger = new Ledger(scenario);
    this.random = new Random(`walk ${scenario.seed}`);
    this.#sender = new library.RabbitApplication({
      url: venue.witness.url,
      logger: this.#loggerFor('sender'),
      ...this.ledger.bodies.options,
      ...(scenario.tenants && { propagate: ['tenant'] }),
      ...(scenario.batchedSends && { template: { batch: { size: MEMBERS } } }),
    });
  }

  /** The replica that the present fault strikes. */
  get service(): Service {
    return this.replicas[this.#victim]!;
  }

  chooseVictim(): void {
    if (this.replicas.length > 1) this.#victim = this.random.below(this.replicas.length);
  }

  note(text: string): void {
    this.ledger.journal.note(text);
  }

  /** A new process, which has not started. */
  newService(): Service {
    const process = this.venue.spawn(`service ${this.#services.length + 1}`);
    const crash = () => this.venue.powers!.crash(process, 'process');
    const logger = this.#loggerFor(process.name, () => process.hasCrashed);
    const surroundings = { process, logger, crash, partitions: this.partitions };
    this.#services.push(new Service(this.#library, this.scenario, this.ledger, surroundings));
    return this.#services.at(-1)!;
  }

  /** Starts a new process for a replica, and leaves its old one as it is. `service` is the new one at once. */
  async startService(replica = this.#victim): Promise<void> {
    const service = (this.replicas[replica] = this.newService());
    const { process } = service;
    await service.start();
    if (this.scenario.startsInBackground)
      await this.until('a start in the background ends', () => process.hasCrashed || isRunning(service));
  }

  async startAll(): Promise<void> {
    await Promise.all(Array.from({ length: this.scenario.replicas ?? 1 }, (_, replica) => this.startService(replica)));
  }

  async stopAll(timeout?: number): Promise<void> {
    await Promise.all([this.#sender.stop({ timeout }), ...this.#services.map((each) => each.stop(timeout))]);
  }

  /** A send may be refused, as by a full queue. Only one that is confirmed is promised anything. */
  async send(
    behaviour: Behaviour,
    wait = LONGEST_WAIT - this.random.below(400),
    key = this.random.below(KEYS),
  ): Promise<Entry> {
    const [exchange, routingKey] = behaviour === 'delayed to queue' ? ['', 'work'] : ['orders', `job.${key}`];
    const delay = behaviour.startsWith('delayed') ? wait : 0;
    const entry = this.ledger.add({ key, behaviour, wait }, `${exchange}/${routingKey}`, delay);
    const priority = behaviour === 'urgent retry' ? 9 : undefined;
    const { template } = this.#sender;
    const { journal } = this.ledger;
    const send = () =>
      this.scenario.contract && exchange !== ''
        ? template.publish(contractOf(this.#library), entry.job, { delay, priority })
        : template.convertAndSend(exchange, routingKey, entry.job, { delay, priority });
    const sending = this.scenario.tenants ? this.#sender.withContext({ tenant: tenantOf(entry.job) }, send) : send();
    entry.isConfirmed = await sending.then(
      () => true,
      (error: Error) => (journal.note(`is not confirmed: ${error.message}`, entry.job.id), false),
    );
    return entry;
  }

  /** Sends a good message with a key of its own. Each partition gets one, since each process needs its own success. */
  async showSuccess(): Promise<void> {
    const count = this.partitions ?? 1;
    const keys = new Map<number, number>();
    for (let key = KEYS; keys.size < count; key++) keys.set(hashOf(String(key)) % count, key);
    await Promise.all([...keys.values()].map((key) => this.send('good', 0, key)));
  }

  /** With jitter, the wait of one retry does not tell which levels the next will need. */
  async declareLevels(): Promise<void> {
    for (const priority of [undefined, 9])
      await this.#sender.template.convertAndSend('amq.headers', '', {}, { delay: LONGEST_WAIT, priority });
  }

  /** It is promised only while an application is connected, so it is sent once the faults are over. */
  async keepsUnmatched(): Promise<void> {
    if (!this.scenario.behaviours.includes('delayed')) return;
    const countsOf = async (queue: string) =>
      (await this.witness.countsOf(`leveret.delay.${queue}`)) ?? { messageCount: 0, consumerCount: 0 };
    const send = (delay: number) => this.#sender.template.convertAndSend('orders', 'nobody', delay, { delay });
    // A policy may refuse it. An earlier release keeps none.
    if (
      !(await send(1).then(
        () => true,
        () => false,
      ))
    )
      return;
    if (!(await this.witness.queueNames()).includes('leveret.delay.unmatched')) return;
    // While its exchange is deleted, the broker routes a message by itself.
    const isBound = async () => {
      const bindings = await this.witness.bindings();
      return (
        bindings.some(({ destination }) => destination === HANDOVER) &&
        bindings.some(({ source }) => source === HANDOVER)
      );
    };
    await this.until(
      'the handover comes back by itself',
      async () => (await countsOf('handover.orders')).consumerCount > 0 && isBound(),
    );
    const { messageCount: before } = await countsOf('unmatched');
    await send(200);
    await this.until('an unmatched message is kept', async () => (await countsOf('unmatched')).messageCount > before);
  }

  async sendBurst(behaviours = this.scenario.behaviours): Promise<void> {
    const { burst: length = BURST } = this.scenario;
    const common = behaviours.filter((each) => each !== 'hangs once');
    const kinds = Array.from({ length }, (): Behaviour =>
      common.length > 0 && this.random.percent(25) ? this.random.pick(common) : 'good',
    );
    if (behaviours.includes('hangs once') && this.random.percent(40)) kinds[this.random.below(length)] = 'hangs once';
    await Promise.all(kinds.map((behaviour) => this.send(behaviour)));
  }

  async until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
    for (const start = performance.now(); !(await holds()); await pauseSince(start, 20)) {
      this.#freeBlockedKey(start);
      if (performance.now() > start + this.patience) this.halt(what, this.#problem ?? 'health is up');
    }
  }

  async noticesOutage(services = this.replicas): Promise<void> {
    const unaware = new Set(services);
    const subscriptions = services.map((service) =>
      service.rabbit.on('disconnected', ({ connection }) => connection === 'consuming' && unaware.delete(service)),
    );
    await this.until('a lost link is noticed', () => unaware.size === 0);
    for (const unsubscribe of subscriptions) unsubscribe();
  }

  /** AMQP shows no consumers of a stream, but a named reader consumes its lock. */
  async isConsumed(): Promise<boolean> {
    const counts = await this.witness.countsOf(hasReader(this.scenario) ? `${READER_QUEUE}.lock` : 'work');
    return !!counts?.consumerCount;
  }

  /** Waits, for as long as handlers make progress, until every confirmed message is handled or parked. */
  async finishes(isEnough = () => false): Promise<void> {
    const { ledger, patience } = this;
    const start = (ledger.lastProgress = performance.now());
    for (let nudgedAt = start; ; await pauseSince(start, 100)) {
      await this.collectParked();
      if (ledger.open.length === 0 || isEnough()) return;
      this.#freeBlockedKey(start);
      const now = performance.now();
      // Only a success lets a circuit breaker park a poison message. Each of the usual keys may be waiting behind one.
      if (this.#needsSuccess && (now - nudgedAt > 1000 || this.replicas.some(isBreakerOpen))) {
        nudgedAt = now;
        await this.showSuccess();
      }
      if (now - ledger.lastProgress > patience) {
        const problem = this.#problem;
        this.halt(
          problem ? 'comes back by itself' : 'nothing lost, and no stall while up',
          `${listOf(ledger.open)}. ${problem ?? ''}`,
        );
      }
      if (now - start > 8 * patience) this.halt('no hot loop', listOf(ledger.open));
    }
  }

  async collectParked(): Promise<void> {
    if (this.scenario.stream === 'unnamed') return;
    const queue = `${hasReader(this.scenario) ? READER_QUEUE : 'work'}.dlq`;
    for (const { body, headers } of await this.witness.take(queue))
      this.ledger.parked(this.ledger.jobIn(body, true), headers['x-exception-message']);
  }

  halt(promise: string, detail: string): never {
    this.ledger.breach(promise, detail);
    this.ledger.isCutShort = true;
    throw new Halt();
  }

  /** If failing keys fill the window, no success can come, and the listener says so. This does what its owner then would. */
  #freeBlockedKey(waitingSince: number): void {
    const { version, orderBy, singleActive } = this.scenario;
    const isLate = performance.now() - waitingSince > this.patience / 2;
    if (!version || !(orderBy ?? singleActive) || !isLate || this.ledger.isPoisonFinal || !this.#needsSuccess) return;
    const pauses = this.replicas.map(({ rabbit }) => rabbit.health().listeners[0]?.paused?.reason);
    const problem = this.#problem ?? pauses.find((reason) => reason?.startsWith('Every key'));
    if (!problem) return;
    this.note(`poison messages now throw a NonRetryableError, since: ${problem}`);
    this.ledger.isPoisonFinal = true;
  }

  get #problem(): string | undefined {
    return this.replicas.map(({ rabbit }) => rabbit.health().reason).find(Boolean);
  }

  get #needsSuccess(): boolean {
    const { circuitBreaker, breakerCheck } = this.scenario;
    return !!circuitBreaker && !breakerCheck && this.ledger.open.some(({ job }) => job.behaviour === 'poison');
  }

  #loggerFor(name: string, isMute = () => false): Logger {
    const write = (text: string) => {
      if (isMute()) return;
      this.note(`${name}: ${text}`);
      // docs/listeners.md: a stop with no time puts a policy's delivery limit before the order, except in an outage.
      if (text.includes('had no time for') && !this.ledger.isDependencyDown) this.ledger.isOrderGivenUp = true;
    };
    return { debug: write, info: write, warn: write, error: write };
  }
}

function isBreakerOpen({ rabbit }: Service): boolean {
  return !!rabbit.health().listeners[0]?.paused;
}

/** The longer a wait has lasted, the less often it looks. */
function pauseSince(start: number, shortest: number): Promise<void> {
  return sleep(Math.max(shortest, (performance.now() - start) / 50));
}

function hashOf(key: string): number {
  return createHash('sha256').update(key).digest().readUIntBE(0, 6);
}
