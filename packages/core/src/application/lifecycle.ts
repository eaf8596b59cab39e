import { isDrainingCaller, stoppedButForCaller } from '../listener/consuming/container';
import type { Work } from '../support/clock';
import { SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { messageOf } from '../support/text';
import { ignore } from '../support/waiting';
import type { Declarations } from '../topology/declarations';
import type { ListenerSet } from './listener-set';
import type { PluginSet } from './plugin-set';
import type { Runtime } from './runtime';
import type { ApplicationModel } from '../model/application-model';
import { AsyncContext } from '../support/async-context';

/** `idle` connects on first use. `stopped` does not: only `connect()` and `start()` leave it. */
export type State = 'idle' | 'connecting' | 'connected' | 'starting' | 'started' | 'stopping' | 'stopped';

/** From one connect to the end of the following stop or failure. */
interface Life {
  readonly ending: AbortController;
  readonly unwatch: (() => void) | undefined;
  connected: Promise<void>;
  hasConnected?: true;
  undeclared: Declarations[];
  started?: Promise<void>;
  ended?: Promise<void>;
  /** When the time for stopping is up, by `performance.now()`. */
  deadline?: number;
}

/** What an application is made of. */
export interface Parts {
  readonly model: ApplicationModel;
  readonly runtime: Runtime;
  readonly listeners: ListenerSet;
  readonly plugins: PluginSet;
}

const TIME_TO_UNDO_A_START = 5 * SECOND;

/** Connects, starts and stops an application. Any of these may be called at any time, and again. */
export class Lifecycle {
  readonly #runtime: Runtime;
  readonly #model: ApplicationModel;
  readonly #plugins: PluginSet;
  readonly #listeners: ListenerSet;
  #state: State = 'idle';
  #life: Life | undefined;
  /** What `stopping` ends in. */
  #after: 'idle' | 'stopped' = 'stopped';
  #acceptsSends = false;
  #stops = 0;

  constructor({ model, runtime, listeners, plugins }: Parts) {
    this.#runtime = runtime;
    this.#model = model;
    this.#plugins = plugins;
    this.#listeners = listeners;
  }

  get state(): State {
    return this.#state;
  }

  /** How often `stop()` has been called, by which a step that has waited sees that it was overtaken. */
  protected get stops(): number {
    return this.#stops;
  }

  /** Why a start that goes on in the background has not succeeded yet. */
  get failure(): string | undefined {
    return undefined;
  }

  /** Whether `listen()` is to leave the broker's part to `defer`. */
  get defersListeners(): boolean {
    return false;
  }

  /** For a send: connects in the background if nobody has yet. False if no send can get through any more. */
  wake(): boolean {
    if (this.#state === 'idle') this.#begin(false).connected.catch(ignore);
    return this.#acceptsSends;
  }

  /** For whatever needs the broker now: resolves once connected, also while a stop drains. */
  async use(): Promise<void> {
    if (!this.wake()) throw new ConnectionError('The application is stopped. Call start() to use it again.');
    await this.#life!.connected;
  }

  /** Resolves once no connect or start is under way, however that ends. */
  async settled(): Promise<void> {
    while (this.#state === 'connecting' || this.#state === 'starting')
      await (this.#life!.started ?? this.#life!.connected).catch(ignore);
  }

  /** In the background: declares once connected, and launches once a start under way has ended. */
  defer(declare: () => Promise<void>, launch: () => Promise<void>): void {
    const { connected, ending } = this.#life!;
    const steps = async () => {
      await connected;
      await this.attempt(declare, ending.signal);
      await this.settled();
      if (this.#state === 'started') await this.attempt(launch, ending.signal);
    };
    steps().catch(ignore);
  }

  connect(): Promise<void> {
    return this.#connect();
  }

  #connect(): Promise<void> {
    return this.#afterAnyStop(() => {
      const life = this.#life;
      if (!life) return this.#begin(false).connected;
      // Services may have been registered since the template or the admin first connected.
      if (!life.started && this.#model.hasNewServices) {
        const add = () => this.attempt(() => this.#addServices(life, false), life.ending.signal);
        life.connected = life.connected.then(() => this.#orUndo(life, add()));
      }
      return life.connected;
    });
  }

  start(): Promise<void> {
    return this.#afterAnyStop(() => {
      const life = this.#life ?? this.#begin(true);
      return (life.started ??= this.#start(life));
    });
  }

  /** For an application that is to run no listener. */
  async startPlugins(): Promise<void> {
    await this.#connect();
    const life = this.#life;
    if (!life) return;
    const { signal } = life.ending;
    await this.#orUndo(
      life,
      this.attempt(() => this.#plugins.start(signal), signal),
    );
  }

  async stop(timeout: number): Promise<void> {
    this.#stops++;
    this.#after = 'stopped';
    if (!this.#life) return void (this.#state = 'stopped');
    const ended = this.#end(this.#life, timeout, 'the application was stopped');
    // The stop waits for a plugin's hook, so the hook cannot wait for the stop.
    if (!this.#plugins.isCaller) await stoppedButForCaller(ended, this.#listeners.all);
  }

  /** Runs a step of a connect or a start. A failure ends those. */
  protected attempt(step: () => Promise<void>, _signal: AbortSignal): Promise<void> {
    return step();
  }

  get #work(): Work[] {
    const state = this.#state;
    const runtime = this.#runtime;
    // A handler that waits for a reply is ended by the request's timeout.
    const handlers = this.#listeners.all
      .flatMap((container) => container.work)
      .map((work) =>
        work.handler && runtime.awaitsReplies ? { ...work, handler: { ...work.handler, hasTimeout: true } } : work,
      );
    if (state === 'started' || state === 'connected') return [...runtime.work, ...handlers];
    return [{ what: `an application is ${state}` }, ...handlers];
  }

  async #afterAnyStop(step: () => Promise<void>): Promise<void> {
    const stops = this.#stops;
    const done = this.#life?.ended?.then(() => (this.#stops === stops ? step() : Promise.reject(overtakenByStop())));
    if (!done || !isDrainingCaller(this.#listeners.all)) return done ?? step();
    // The stop is waiting for this very handler, so the handler cannot wait for what follows it.
    done.catch((error: unknown) =>
      this.#runtime.logger.error(`A restart that a handler requested failed. ${messageOf(error)}`, {
        event: 'application.restart-failed',
        error,
      }),
    );
  }

  #begin(isStart: boolean): Life {
    const ending = new AbortController();
    const { signal } = ending;
    const connect = async () => {
      await this.#model.readServices(signal);
      signal.throwIfAborted();
      this.#model.verify(isStart);
      // Opening declares the whole topology.
      this.#model.takeUndeclared();
      // Sockets and timers keep the context in which they were made, and the first caller may be any request.
      await AsyncContext.clean.run(() => this.#runtime.open(signal, (step) => this.attempt(step, signal)));
      signal.throwIfAborted();
      life.hasConnected = true;
      this.#state = 'connected';
    };
    this.#state = 'connecting';
    this.#acceptsSends = true;
    // A tick later, so that a service which sends from its constructor finds this life begun.
    const life: Life = {
      ending,
      unwatch: this.#runtime.clock.watch?.({ work: () => this.#work, stop: () => this.stop(0) }),
      undeclared: [],
      connected: Promise.resolve().then(() => this.#orUndo(life, connect())),
    };
    return (this.#life = life);
  }

  async #start(life: Life): Promise<void> {
    await life.connected;
    const { signal } = life.ending;
    const start = async () => {
      signal.throwIfAborted();
      this.#state = 'starting';
      await this.#addServices(life, true);
      await this.#plugins.start(signal);
      await this.#listeners.start(signal);
      // A handler may be so quick as to stop the application before start() has returned.
      if (signal.aborted) return;
      this.#state = 'started';
    };
    await this.#orUndo(life, this.attempt(start, signal));
  }

  async #addServices(life: Life, isStart: boolean): Promise<void> {
    const { signal } = life.ending;
    await this.#model.readServices(signal);
    signal.throwIfAborted();
    this.#model.verify(isStart);
    // They are kept until the broker has accepted them, since the step may be tried again.
    life.undeclared.push(this.#model.takeUndeclared());
    for (const declarations of life.undeclared) await this.#runtime.topology.add(declarations, signal);
    life.undeclared = [];
  }

  /** A failed connect or start leaves nothing open, so the process can exit. */
  async #orUndo(life: Life, step: Promise<void>): Promise<void> {
    try {
      await step;
    } catch (error) {
      if (life.ending.signal.aborted) throw overtakenByStop();
      this.#after = 'idle';
      await this.#end(life, TIME_TO_UNDO_A_START, `the application could not start. ${messageOf(error)}`, error);
      throw error;
    }
  }

  #end(life: Life, timeout: number, reason: string, cause?: unknown): Promise<void> {
    life.deadline = Math.min(life.deadline ?? Infinity, performance.now() + timeout);
    this.#state = 'stopping';
    life.ending.abort();
    const timeLeft = () => Math.max(0, life.deadline! - performance.now());
    const drained = Promise.all(this.#listeners.all.map((container) => container.drain(timeLeft())));
    return (life.ended ??= (async () => {
      await drained;
      await this.#plugins.stop(timeLeft, !!life.hasConnected);
      await this.#runtime.flush(timeLeft());
      this.#acceptsSends = false;
      await this.#runtime.close(reason, cause);
      life.unwatch?.();
      this.#life = undefined;
      this.#state = this.#after;
    })());
  }
}

export function overtakenByStop(): ConnectionError {
  return new ConnectionError('The application was stopped before it had started.');
}
