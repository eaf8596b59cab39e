import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger, RabbitApplication } from 'leveret';
import type { TcpProxy } from '../../test/support/tcp-proxy.js';
import { type Entry, type Job, Ledger, listOf } from './ledger.js';
import { Random } from './random.js';
import { type Behaviour, hasReader, type Scenario } from './scenario.js';
import { contractOf, createService, isRunning, type Library, READER_QUEUE, type Service } from './service.js';
import type { SharedBroker } from './shared-broker.js';
import type { Witness } from './witness.js';

const BURST = 40;
const KEYS = 6;
export const LONGEST_WAIT = 500;
/** Longer than every wait in the walk, and than the repair of a deleted helper. */
const PATIENCE = 25_000;

/** The walk cannot go on. The ledger says why. */
export class Halt extends Error {}

export interface StageParts {
  readonly library: Library;
  readonly scenario: Scenario;
  readonly shared: SharedBroker;
  readonly witness: Witness;
  readonly proxy: TcpProxy;
}

/** What one walk plays on: a service behind a proxy, a sender beside it, and the ledger. */
export class Stage {
  /** Whether one of the two exchanges that lead out of the delay levels has been deleted. */
  hasLostAWayOut = false;
  readonly scenario: Scenario;
  readonly shared: SharedBroker;
  readonly witness: Witness;
  readonly proxy: TcpProxy;
  readonly ledger: Ledger;
  readonly random: Random;
  readonly log: string[] = [];
  readonly #library: Library;
  readonly #sender: RabbitApplication;
  readonly #services: Service[] = [];
  readonly #start = performance.now();

  constructor({ library, scenario, shared, witness, proxy }: StageParts) {
    this.#library = library;
    this.scenario = scenario;
    this.shared = shared;
    this.witness = witness;
    this.proxy = proxy;
    this.ledger = new Ledger(scenario);
    this.random = new Random(`walk ${scenario.seed}`);
    this.#sender = new library.RabbitApplication({ url: witness.url, logger: this.#loggerFor('sender') });
  }

  get service(): Service {
    return this.#services.at(-1)!;
  }

  note(text: string): void {
    this.log.push(`${(performance.now() - this.#start).toFixed().padStart(6)} ms  ${text}`);
  }

  async startService(): Promise<void> {
    const connection = { url: this.proxy.url, logger: this.#loggerFor(`service ${this.#services.length + 1}`) };
    this.#services.push(await createService(this.#library, this.scenario, this.ledger, connection));
    const { service } = this;
    await service.rabbit.start();
    if (this.scenario.startsInBackground) await this.until('a start in the background ends', () => isRunning(service));
  }

  async stopAll(timeout?: number): Promise<void> {
    await Promise.all(
      [this.#sender, ...this.#services.map(({ rabbit }) => rabbit)].map((each) => each.stop({ timeout })),
    );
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
    const sending =
      this.scenario.contract && exchange !== ''
        ? template.publish(contractOf(this.#library), entry.job, { delay, priority })
        : template.convertAndSend(exchange, routingKey, entry.job, { delay, priority });
    entry.isConfirmed = await sending.then(
      () => true,
      (error: Error) => (this.note(`message ${entry.job.id}: ${error.message}`), false),
    );
    return entry;
  }

  /** With jitter, the wait of one retry does not tell which levels the next will need. */
  async declareLevels(): Promise<void> {
    for (const priority of [undefined, 9])
      await this.#sender.template.convertAndSend('amq.headers', '', {}, { delay: LONGEST_WAIT, priority });
  }

  /** It is promised only while an application is connected, so it is sent once the faults are over. */
  async keepsUnmatched(): Promise<void> {
    if (!this.scenario.behaviours.includes('delayed')) return;
    const countsOf = (queue: string) => this.witness.use((channel) => channel.checkQueue(`leveret.delay.${queue}`));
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
    await this.until(
      'the handover comes back by itself',
      async () => (await countsOf('handover.orders')).consumerCount > 0,
    );
    const { messageCount: before } = await countsOf('unmatched');
    await send(200);
    await this.until('an unmatched message is kept', async () => (await countsOf('unmatched')).messageCount > before);
  }

  async sendBurst(behaviours = this.scenario.behaviours): Promise<void> {
    const common = behaviours.filter((each) => each !== 'hangs once');
    const kinds = Array.from({ length: BURST }, (): Behaviour =>
      common.length > 0 && this.random.percent(25) ? this.random.pick(common) : 'good',
    );
    if (behaviours.includes('hangs once') && this.random.percent(40)) kinds[this.random.below(BURST)] = 'hangs once';
    await Promise.all(kinds.map((behaviour) => this.send(behaviour)));
  }

  async until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
    for (const end = performance.now() + PATIENCE; !(await holds()); await sleep(20))
      if (performance.now() > end) this.#halt(what, this.service.rabbit.health().reason ?? 'health is up');
  }

  async noticesOutage(): Promise<void> {
    let hasNoticed = false;
    const unsubscribe = this.service.rabbit.on(
      'disconnected',
      ({ connection }) => (hasNoticed ||= connection === 'consuming'),
    );
    await this.until('a lost link is noticed', () => hasNoticed);
    unsubscribe();
  }

  /** AMQP shows no consumers of a stream, but a named reader consumes its lock. */
  isConsumed(): Promise<boolean> {
    return this.witness
      .use((channel) => channel.checkQueue(hasReader(this.scenario) ? `${READER_QUEUE}.lock` : 'work'))
      .then(
        ({ consumerCount }) => consumerCount > 0,
        () => false,
      );
  }

  /** Waits, for as long as handlers make progress, until every confirmed message is handled or parked. */
  async finishes(): Promise<void> {
    const { ledger } = this;
    ledger.lastProgress = performance.now();
    for (const start = performance.now(); ; await sleep(100)) {
      await this.collectParked();
      if (ledger.open.length === 0) return;
      const { reason, listeners } = this.service.rabbit.health();
      // Only a success lets a circuit breaker park a poison message. Each of the usual keys may be waiting behind one.
      if (listeners[0]!.paused && ledger.open.some(({ job }) => job.behaviour === 'poison'))
        await this.send('good', 0, KEYS);
      if (performance.now() - ledger.lastProgress > PATIENCE)
        this.#halt(
          reason ? 'comes back by itself' : 'nothing lost, and no stall while up',
          `${listOf(ledger.open)}. ${reason ?? ''}`,
        );
      if (performance.now() - start > 8 * PATIENCE) this.#halt('no hot loop', listOf(ledger.open));
    }
  }

  async collectParked(): Promise<void> {
    if (this.scenario.stream === 'unnamed') return;
    const queue = `${hasReader(this.scenario) ? READER_QUEUE : 'work'}.dlq`;
    await this.witness.use(async (channel) => {
      for (let message; (message = await channel.get(queue, { noAck: true }));)
        this.ledger.parked(
          JSON.parse(message.content.toString()) as Job,
          message.properties.headers?.['x-exception-message'],
        );
    });
  }

  #halt(promise: string, detail: string): never {
    this.ledger.breach(promise, detail);
    throw new Halt();
  }

  #loggerFor(name: string): Logger {
    const write = (text: string) => this.note(`${name}: ${text}`);
    return { debug: write, info: write, warn: write, error: write };
  }
}
