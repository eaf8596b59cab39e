import type { MemoryConnection } from '../../packages/testing/dist/memory-broker/wire/memory-connection.js';
import type { Process } from '../walk/venue.js';
import type { Owner, Scheduler } from './scheduler.js';

type Casualty = 'process' | 'machine';

/** One process of the service, with its sockets. Once it has crashed, none of its timers fires, and no frame passes. */
export class SimulatedProcess implements Process, Owner {
  readonly name: string;
  readonly url: string;
  /** Those that the process has not closed. */
  readonly connections = new Set<MemoryConnection>();
  hasCrashed = false;
  isIsolated = false;
  readonly #scheduler: Scheduler;
  readonly #note: (text: string) => void;
  /** Each ends a call of `run`. */
  readonly #callers = new Set<() => void>();
  #doom: { steps: number; readonly what: Casualty } | undefined;

  constructor(name: string, url: string, scheduler: Scheduler, note: (text: string) => void) {
    this.name = name;
    this.url = url;
    this.#scheduler = scheduler;
    this.#note = note;
  }

  /** Both the call and its answer are tasks, so that neither side's code runs as the other's. */
  run(work: () => Promise<unknown>): Promise<void> {
    const scheduler = this.#scheduler;
    return new Promise((resolve, reject) => {
      const answer = (settle: () => void) => {
        if (this.#callers.delete(end)) scheduler.at(scheduler.now, undefined, settle);
      };
      const end = () => answer(resolve);
      this.#callers.add(end);
      if (this.hasCrashed) return end();
      const call = async () => work();
      scheduler.at(scheduler.now, this, () => void call().then(end, (error: Error) => answer(() => reject(error))));
    });
  }

  /** Each timer, each frame that arrives and each frame that is written is a step at which the process can crash. */
  attach(connection: MemoryConnection): void {
    const { up, down } = connection;
    const [write, deliver] = [up.send.bind(up), down.send.bind(down)];
    up.send = (frame) => {
      if (this.#scheduler.owner === this) this.step();
      if (!this.hasCrashed) write(frame);
    };
    down.send = (frame) =>
      deliver(() => {
        this.step();
        this.#scheduler.owner = this;
        if (!this.hasCrashed) frame();
      });
    this.connections.add(connection);
    connection.on('close', () => this.connections.delete(connection));
  }

  step(): void {
    if (this.#doom && this.#doom.steps-- === 0) this.crash(this.#doom.what);
  }

  crashAfter(steps: number, what: Casualty): void {
    this.#doom = { steps, what };
  }

  crash(what: Casualty): void {
    if (this.hasCrashed) return;
    this.#note(`${this.name}: THE ${what.toUpperCase()} CRASHES`);
    for (const connection of this.connections) {
      if (what === 'machine') this.#silence(connection);
      else this.#closeAsKernel(connection);
    }
    this.hasCrashed = true;
    this.connections.clear();
    for (const end of this.#callers) end();
  }

  cut(): void {
    for (const connection of this.connections) connection.cut();
  }

  cutConsuming(): void {
    for (const connection of this.connections) if (connection.login.name.includes('consuming')) connection.cut();
  }

  silence(): void {
    for (const connection of this.connections) this.#silence(connection);
  }

  /** What was written meanwhile arrives afterwards, on a connection that neither side has given up. */
  isolate(): () => void {
    this.isIsolated = true;
    const cures = [...this.connections].map((connection) => this.#silence(connection));
    return () => {
      this.isIsolated = false;
      for (const cure of cures) cure();
    };
  }

  /** The broker gives up a silent connection after two to three heartbeats. */
  #silence(connection: MemoryConnection): () => void {
    const scheduler = this.#scheduler;
    const reason = `silence since ${scheduler.now}`;
    let isGivenUp = false;
    connection.up.pause(reason);
    connection.down.pause(reason);
    const wait = connection.login.heartbeat * (2 + scheduler.dice.fraction());
    const timeout = scheduler.at(scheduler.now + wait, undefined, () => {
      isGivenUp = true;
      this.#note(`the broker gives up a silent connection of ${this.name}`);
      connection.closeAtBroker();
    });
    return () => {
      timeout.run = undefined;
      if (isGivenUp) return connection.cut();
      connection.up.resume(reason);
      connection.down.resume(reason);
    };
  }

  /** What the process has written may still arrive, or be lost with the socket. */
  #closeAsKernel(connection: MemoryConnection): void {
    const scheduler = this.#scheduler;
    const close = () => connection.closeAtBroker();
    if (connection.up.isPaused || scheduler.dice.below(2) === 0) scheduler.at(scheduler.now, undefined, close);
    else connection.up.send(close);
  }
}
