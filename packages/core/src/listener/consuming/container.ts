import { AsyncContext } from '../../support/async-context';
import type { Work } from '../../support/clock';
import { ConfigError } from '../../support/errors';
import { quote } from '../../support/text';
import { describeHandlers } from '../options/handlers';
import { Engine } from './engine';
import {
  type ListenerHealth,
  type ListenerStats,
  type ListenerContainer,
  type StopOptions,
  stopTimeout,
} from './listener-container';
import type { ListenerContext } from './listener-context';
import { Handover } from './handover';
import { ListenerRun, type RunHost } from './listener-run';
import { PauseState } from './pause-state';
import { prepare } from './prepare';
import type { ListenerSettings } from '../options/listener-settings';
import { plansOf } from '../settling/plans';
import type { QueuePlan } from '../settling/queue-plan';
import { Circuit } from '../scheduling/circuit';
import { currentJob } from '../settling/workload';

export interface ContainerHost {
  /** Rejects unless the application is, or can be, connected. */
  connect(): Promise<void>;
  remove(): Promise<void>;
}

/** A listener and its lifecycle. */
export class Container implements ListenerContainer {
  readonly settings: ListenerSettings;
  readonly circuit: Circuit | undefined;
  readonly #pauses: PauseState;
  readonly #context: ListenerContext;
  readonly #host: ContainerHost;
  readonly #engine: Engine;
  /** There while it is wanted running. */
  #active: { readonly run: ListenerRun; readonly started: Promise<void> } | undefined;
  readonly #draining = new Map<ListenerRun, Promise<void>>();
  readonly #handovers = new Map<string, Handover>();
  readonly #wideQueues = new Set<string>();
  #isClosed = false;
  /** By `stop()`. A start of the application that is still waiting for the broker does not undo that. */
  #isStopped = false;

  constructor(settings: ListenerSettings, context: ListenerContext, host: ContainerHost) {
    this.settings = settings;
    this.#context = context;
    this.#host = host;
    this.circuit = settings.circuitBreaker && new Circuit(settings.circuitBreaker, settings.id, context.clock);
    this.#pauses = new PauseState(settings.id, context, this.circuit);
    this.#engine = new Engine(settings, context, this.circuit);
  }

  get id(): string {
    return this.settings.id;
  }

  get queues(): readonly string[] {
    return this.settings.queues.map((queue) => queue.name);
  }

  get isActive(): boolean {
    return this.#active !== undefined;
  }

  get health(): ListenerHealth {
    const { id, queues } = this;
    const paused = this.#pauses.current;
    const known = { id, queues, ...(paused && { paused }) };
    if (this.#pauses.isByCall) return { ...known, status: 'paused' };
    if (!this.#active) return { ...known, status: 'stopped' };
    const reason = this.#active.run.problem ?? this.#engine.copier.problem ?? this.#engine.scheduler.problem;
    if (reason !== undefined) return { ...known, status: 'down', reason };
    return { ...known, status: paused ? 'paused' : 'up' };
  }

  get work(): Work[] {
    const starting = this.#engine.scheduler.isBusy
      ? [{ what: `the listener ${quote(this.id)} is starting a message` }]
      : [];
    return [...this.#runs.flatMap((run) => run.work), ...starting];
  }

  get #runs(): ListenerRun[] {
    return [...this.#draining.keys(), ...(this.#active ? [this.#active.run] : [])];
  }

  get stats(): ListenerStats {
    const loads = this.#runs.map((run) => run.load);
    const sum = (key: 'running' | 'held') => loads.reduce((total, load) => total + load[key], 0);
    return { id: this.id, running: sum('running'), held: sum('held'), ...this.#engine.settler.counts };
  }

  plans(problems?: string[]): QueuePlan[] {
    return plansOf(this.settings, this.#context.topology, problems);
  }

  /** For the application's start: makes sure of its queues and their helpers, and consumes nothing yet. */
  prepare(plans: readonly QueuePlan[], signal: AbortSignal, isFirstStart = true): Promise<void> {
    return prepare(plans, { settings: this.settings, context: this.#context, signal, isFirstStart });
  }

  async start(): Promise<void> {
    this.forgetStop();
    await Promise.all([this.#pauses.isByCall ? this.resume() : undefined, this.startAsItIs()]);
  }

  /** Like `start`, but a pause or a stop goes on. */
  async startAsItIs(): Promise<void> {
    if (!this.#isStopped) await this.#launch({ isPrepared: false });
  }

  forgetStop(): void {
    this.#isStopped = false;
  }

  async pause(): Promise<void> {
    this.#expectOpen();
    const paused = this.#active?.run.pause();
    this.#pauses.pause();
    await paused;
  }

  async resume(): Promise<void> {
    const resumed = this.#active?.run.resume();
    this.#pauses.resume();
    await resumed;
  }

  /** Like `start`, right after `prepare`. */
  async startPrepared(): Promise<void> {
    // It may have been stopped or closed while the application was starting.
    if (!this.#isClosed && !this.#isStopped) await this.#launch({ isPrepared: true });
  }

  async #launch({ isPrepared }: { isPrepared: boolean }): Promise<void> {
    this.#expectOpen();
    if (this.#active) return this.#active.started;
    const problems: string[] = [];
    const plans = this.plans(problems);
    if (problems.length > 0) throw new ConfigError(problems);
    for (const warning of [...(this.settings.warnings ?? []), ...plans.flatMap((plan) => plan.warnings)])
      this.#context.logger.warn(`${this.settings.owner}: ${warning}`, {
        event: 'listener.warning',
        listenerId: this.id,
      });
    const run = new ListenerRun(this.settings, this.#context, plans, this.#runHost);
    if (this.#pauses.isByCall) void run.pause();
    const started = this.#start(run, isPrepared ? undefined : plans);
    this.#active = { run, started };
    return started;
  }

  async stop(options?: StopOptions): Promise<void> {
    const timeout = stopTimeout(options);
    this.#isStopped = true;
    this.#pauses.clear('call');
    await stoppedButForCaller(this.drain(timeout), [this]);
  }

  async close(options?: StopOptions): Promise<void> {
    const timeout = stopTimeout(options);
    this.#isClosed = true;
    this.#pauses.clear('call');
    await stoppedButForCaller(
      this.drain(timeout).then(() => this.#host.remove()),
      [this],
    );
  }

  /** Resolves when the stop is complete, whoever calls. It never rejects. */
  async drain(timeout: number): Promise<void> {
    const runs = this.#runs;
    this.#active = undefined;
    for (const run of runs)
      this.#draining.set(
        run,
        run.stop(timeout).then(() => {
          if (this.#draining.delete(run)) this.#pauses.clear('circuit-breaker');
        }),
      );
    await Promise.all(this.#draining.values());
  }

  get drainingRuns(): ListenerRun[] {
    return [...this.#draining.keys()];
  }

  async #start(run: ListenerRun, unprepared: readonly QueuePlan[] | undefined): Promise<void> {
    try {
      // The last run's channel still holds messages, and may hold the queue exclusively.
      await Promise.all([...this.#draining].flatMap(([earlier, stopped]) => (earlier.isCaller ? [] : [stopped])));
      await this.#host.connect();
      if (unprepared) await this.prepare(unprepared, run.stopping, false);
      await AsyncContext.clean.run(() => run.start());
    } catch (error) {
      // A stop that overtakes a start is no failure of either.
      if (this.#active?.run !== run) return;
      await stoppedButForCaller(this.drain(stopTimeout()), [this]);
      throw error;
    }
    if (this.#pauses.isByCall) return;
    const { concurrency, prefetch, acknowledgeMode, handlers } = this.settings;
    this.#context.logger.info(
      `Listener ${quote(this.id)} consumes ${this.queues.map(quote).join(', ')} (payload: ` +
        `${describeHandlers(handlers)}; ${acknowledgeMode} ack, concurrency ${concurrency}, prefetch ${prefetch}).`,
      { event: 'listener.started', listenerId: this.id },
    );
  }

  #expectOpen(): void {
    if (this.#isClosed)
      throw new ConfigError(`The listener ${quote(this.id)} is closed. Create a new one with listen().`);
  }

  get #runHost(): RunHost {
    const handovers = this.#handovers;
    return {
      receive: this.#engine.receive,
      settler: this.#engine.settler,
      scheduler: this.#engine.scheduler,
      copies: this.#engine.copier,
      isInDoubt: () => !!this.circuit?.isInDoubt,
      wideQueues: this.#wideQueues,
      handoverOf: (queue) => handovers.get(queue) ?? handovers.set(queue, new Handover()).get(queue)!,
    };
  }
}

/**
 * Waits for a stop of these containers. One of their own handlers would be waiting for itself, so it waits only for
 * the others; the stop completes once it has returned, and its message is acked as any other.
 */
export async function stoppedButForCaller(stopped: Promise<void>, containers: readonly Container[]): Promise<void> {
  if (!isDrainingCaller(containers)) return stopped;
  currentJob.getStore()!.calledStop = true;
  await Promise.all(containers.flatMap((container) => container.drainingRuns).map((run) => run.othersDone()));
}

/** Whether the caller is a handler that a stop of these containers is waiting for. */
export function isDrainingCaller(containers: readonly Container[]): boolean {
  return containers.some((container) => container.drainingRuns.some((run) => run.isCaller));
}
