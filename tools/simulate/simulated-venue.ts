import { setTimeout as sleep } from 'node:timers/promises';
import { type Clock, inProcessBrokers, type InProcessLogin } from '../../packages/core/dist/internal.js';
import { BrokerModel } from '../../packages/testing/dist/memory-broker/broker-model.js';
import type { Journal } from '../walk/journal.js';
import type { Scenario } from '../walk/scenario.js';
import type { Powers, Process, Venue } from '../walk/venue.js';
import { ModelWitness } from './model-witness.js';
import type { Scheduler } from './scheduler.js';
import { SimulatedProcess } from './simulated-process.js';
import { tap } from './wiretap.js';

/** Each application sets its timers in its own process, through the globals. */
const APPLICATION_CLOCK: Clock = {
  now: () => performance.now(),
  date: () => Date.now(),
  after(millis, callback) {
    const timer = setTimeout(callback, millis);
    return { cancel: () => clearTimeout(timer) };
  },
  soon: (callback) => void setImmediate(callback),
  afterTick: (callback) => process.nextTick(callback),
};

/** The model of the broker, the network and the processes, all on one scheduler. */
export class SimulatedVenue implements Venue, Powers {
  /** The broker tries a message that it could not dead-letter again after three minutes. */
  readonly patience = 200_000;
  readonly isWaiting = false;
  readonly powers = this;
  readonly witness: ModelWitness;
  readonly #scheduler: Scheduler;
  readonly #model: BrokerModel;
  readonly #processes: SimulatedProcess[] = [];
  readonly #isSlow: boolean;
  #journal: Journal | undefined;
  #isTapped = false;

  constructor(scenario: Scenario, scheduler: Scheduler) {
    this.#scheduler = scheduler;
    this.#isSlow = !!scenario.slowNetwork;
    const after = (millis: number, callback: () => void) => {
      const task = scheduler.at(scheduler.now + millis, undefined, callback);
      return { cancel: () => void (task.run = undefined) };
    };
    const schedule = (arrive: (count: number) => void) => {
      const count = scheduler.dice.below(3) === 0 ? 1 + scheduler.dice.below(8) : Infinity;
      after(this.#latency(), () => arrive(count));
    };
    const clock = { date: () => Date.now(), after };
    this.#model = new BrokerModel({ version: scenario.version ?? '4.3', clock, network: { schedule } });
    inProcessBrokers.clear();
    const url = this.#register('sender', (login) => this.#model.connect(login));
    this.witness = new ModelWitness(url, this.#model.host('/'), scenario);
  }

  get openConnections(): number {
    return this.#processes.reduce((sum, { connections }) => sum + connections.size, 0);
  }

  /** With `isTapped`, the journal also gets each delivery, ack and copy. That changes nothing else. */
  reportTo(journal: Journal, isTapped: boolean): void {
    this.#journal = journal;
    this.#isTapped = isTapped;
  }

  spawn(name: string): Process {
    const url = this.#register(name.replace(' ', '-'), async (login) => {
      await sleep(1 + 3 * this.#latency());
      while (process.isIsolated) await sleep(200);
      const connection = await this.#model.connect(login);
      process.attach(connection);
      if (this.#isTapped) tap(connection, process, this.#journal!);
      return connection;
    });
    const process = new SimulatedProcess(name, url, this.#scheduler, (text) => this.#note(text));
    this.#processes.push(process);
    return process;
  }

  cut(): void {
    for (const process of this.#processes) process.cut();
  }

  silence(): void {
    for (const process of this.#processes) process.silence();
  }

  async killBroker(justBefore: () => Promise<void>): Promise<void> {
    await justBefore();
    await this.#restart('kill');
  }

  async restartBroker(): Promise<void> {
    await sleep(this.#scheduler.dice.below(5));
    await this.#restart('shutdown');
  }

  crash(process: Process, what: 'process' | 'machine', afterSteps?: number): void {
    if (afterSteps === undefined) (process as SimulatedProcess).crash(what);
    else (process as SimulatedProcess).crashAfter(afterSteps, what);
  }

  isolate(process: Process): () => void {
    return (process as SimulatedProcess).isolate();
  }

  setAlarm(isOn: boolean): void {
    this.#note(`the broker's alarm is ${isOn ? 'on' : 'off'}`);
    this.#model.alarm = isOn ? 'low on memory' : undefined;
  }

  async #restart(how: 'kill' | 'shutdown'): Promise<void> {
    this.#note(`the broker stops (${how})`);
    this.#model.stop(how);
    await sleep(100 + this.#scheduler.dice.below(8000));
    this.#note('the broker is back');
    this.#model.start();
  }

  /** Mostly well under a millisecond. A few frames take much longer, so that one connection overtakes another. */
  #latency(): number {
    const { dice } = this.#scheduler;
    const longest = dice.below(20) === 0 ? 8 : 0.4;
    return dice.fraction() * longest * (this.#isSlow ? 8 : 1);
  }

  #register(name: string, connect: (login: InProcessLogin) => ReturnType<BrokerModel['connect']>): string {
    const host = `${name}.memory.invalid`;
    inProcessBrokers.set(host, { clock: APPLICATION_CLOCK, connect, addReader() {}, mark() {} });
    return `amqp://${host}`;
  }

  #note(text: string): void {
    this.#journal?.note(text);
  }
}
