import { AsyncContext } from '../../support/async-context';
import { checkArguments } from '../../support/check';
import type { Work } from '../../support/clock';
import { ConfigError } from '../../support/errors';
import { is } from '../../support/schema';
import { quote } from '../../support/text';
import type { QueueDefinition } from '../../topology/definitions';
import { describeHandlers } from '../options/handlers';
import type { ListenerSettings } from '../options/listener-settings';
import { PartitionedPlan } from '../plans/partition-plan';
import { plansOf } from '../plans/plans';
import type { QueuePlan } from '../plans/queue-plan';
import { Circuit } from '../scheduling/circuit';
import { currentCall } from '../state/run-state';
import { Engine } from './engine';
import {
  type ListenerContainer,
  type ListenerHealth,
  type ListenerStats,
  type StopOptions,
  stopTimeout,
} from './listener-container';
import type { ListenerContext } from './listener-context';
import { PartitionedRun } from './partitioned-run';
import { PauseState } from './pause-state';
import { prepare } from './prepare';
import { type ListenerRun, QueueRun, type RunHost } from './queue-run';

export interface ContainerHost {
  /** Rejects unless the application is, or can be, connected. */
  connect(): Promise<void>;
  remove(): Promise<void>;
  /** Adds a queue to the listener's settings, and declares it if the application is connected. Gives the new entry. */
  addQueue(queue: string | QueueDefinition): Promise<{ readonly name: string }>;
  /** For a queue that has left the listener's settings. */
  forgetQueue(plan: QueuePlan): Promise<void>;
}

/** A listener and its lifecycle. */
export class Container implements ListenerContainer {
  readonly settings: ListenerSettings;
  readonly circuit: Circuit | undefined;
  readonly #pauses: PauseState;
  readonly #context: ListenerContext;
  readonly #host: ContainerHost;
  readonly #runHost: RunHost;
  /** There while it is wanted running. */
  #active: { readonly runs: Set<ListenerRun>; started: Promise<void> } | undefined;
  readonly #draining = new Map<ListenerRun, Promise<void>>();
  #isClosed = false;
  /** By `stop()`. A start of the application that is still waiting for the broker does not undo that. */
  #isStopped = false;

  constructor(settings: ListenerSettings, context: ListenerContext, host: ContainerHost) {
    this.settings = settings;
    this.#context = context;
    this.#host = host;
    this.circuit = settings.circuitBreaker && new Circuit(settings, settings.circuitBreaker, context.clock);
    this.#pauses = new PauseState(settings.id, context, this.circuit);
    const engine = new Engine(settings, context, this.circuit);
    this.#runHost = { settings, context, engine, consumed: new Set(), predecessors: new Map() };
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
    const runs = this.#activeRuns;
    const paused = this.#pauses.current;
    const role = (['active', 'standby'] as const).find((each) => runs.some((run) => run.role === each));
    const partitions =
      this.settings.partitions && [...new Set(runs.flatMap((run) => run.partitions ?? []))].sort((a, b) => a - b);
    const known = { id, queues, ...(paused && { paused }), ...(role && { role }), ...(partitions && { partitions }) };
    if (this.#pauses.isByCall) return { ...known, status: 'paused' };
    if (!this.#active) return { ...known, status: 'stopped' };
    const reason =
      runs.find((run) => run.problem)?.problem ??
      this.#runHost.engine.problemOf(runs.flatMap(({ windows }) => windows));
    if (reason !== undefined) return { ...known, status: 'down', reason };
    return { ...known, status: paused ? 'paused' : 'up' };
  }

  get work(): Work[] {
    return [...this.#runs.flatMap((run) => run.work), ...this.#runHost.engine.work];
  }

  get stats(): ListenerStats {
    const loads = this.#runs.map((run) => run.load);
    const sum = (key: 'running' | 'held') => loads.reduce((total, load) => total + load[key], 0);
    return { id: this.id, running: sum('running'), held: sum('held'), ...this.#runHost.engine.settler.reporter.counts };
  }

  get drainingRuns(): ListenerRun[] {
    return [...this.#draining.keys()];
  }

  plans(problems?: string[]): QueuePlan[] {
    return plansOf(this.settings, this.#context.topology, problems);
  }

  /** For the application's start: makes sure of its queues and their helpers, and consumes nothing yet. */
  prepare(plans: readonly QueuePlan[], signal: AbortSignal | undefined, isFirstStart = true): Promise<void> {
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

  /** Like `start`, right after `prepare`. */
  async startPrepared(): Promise<void> {
    // It may have been stopped or closed while the application was starting.
    if (!this.#isClosed && !this.#isStopped) await this.#launch({ isPrepared: true });
  }

  forgetStop(): void {
    this.#isStopped = false;
  }

  async pause(): Promise<void> {
    this.#expectOpen();
    const paused = Promise.all(this.#activeRuns.map((run) => run.pause()));
    this.#pauses.pause();
    await paused;
  }

  async resume(): Promise<void> {
    const resumed = Promise.all(this.#activeRuns.map((run) => run.resume()));
    this.#pauses.resume();
    await resumed;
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

  async addQueue(queue: string | QueueDefinition): Promise<void> {
    this.#expectOpen();
    const entry = await this.#host.addQueue(queue);
    const active = this.#active;
    // A start may have overtaken the declaration, and included the queue.
    if (
      !active ||
      this.#activeRuns.some(({ plan }) => plan.name === entry.name) ||
      !this.settings.queues.includes(entry)
    )
      return;
    const run = this.#runOn(this.plans().find(({ name }) => name === entry.name)!);
    active.runs.add(run);
    try {
      await this.#startRuns([run], false);
    } catch (error) {
      if (run.stopping.aborted) return;
      await this.removeQueue(entry.name);
      throw error;
    }
  }

  async removeQueue(name: string, options?: StopOptions): Promise<void> {
    checkArguments('removeQueue()', [is.text, name]);
    const timeout = stopTimeout(options);
    const plan = this.plans().find((each) => each.name === name);
    if (!plan) throw new ConfigError(`removeQueue(): the listener ${quote(this.id)} does not consume ${quote(name)}.`);
    this.settings.queues.splice(this.queues.indexOf(name), 1);
    const runs = this.#activeRuns.filter((run) => run.plan.name === name);
    for (const run of runs) this.#active!.runs.delete(run);
    const removed = this.#drain(runs, timeout).then(() => this.#host.forgetQueue(plan));
    await (runs.some((run) => run.isCaller) ? stoppedButForCaller(removed, [this]) : removed);
  }

  async setConcurrency(concurrency: number): Promise<void> {
    checkArguments('setConcurrency()', [is.integer(1, 65535), concurrency]);
    const { prefetch, batch, acknowledgeMode, stream } = this.settings;
    const refuse = (why: string) => new ConfigError(`setConcurrency(): the listener ${quote(this.id)} ${why}`);
    if (concurrency * (batch?.size ?? 1) > prefetch && acknowledgeMode !== 'none')
      throw refuse(
        `has a prefetch of ${prefetch}, which cannot keep ${concurrency} handlers busy. Raise prefetch in its options.`,
      );
    if (concurrency > 1 && stream?.lastOffset) throw refuse('has stream.lastOffset, which needs a concurrency of 1.');
    this.settings.concurrency = concurrency;
    this.#runHost.engine.scheduler.wake();
  }

  /** Resolves when the stop is complete, whoever calls. It never rejects. */
  async drain(timeout: number): Promise<void> {
    const runs = this.#runs;
    this.#active = undefined;
    await this.#drain(runs, timeout);
    if (runs.length > 0 && !this.#active) this.#pauses.clear('circuit-breaker');
  }

  get #activeRuns(): ListenerRun[] {
    return [...(this.#active?.runs ?? [])];
  }

  get #runs(): ListenerRun[] {
    return [...this.#draining.keys(), ...this.#activeRuns];
  }

  async #drain(runs: readonly ListenerRun[], timeout: number): Promise<void> {
    const isByHandler = runs.some((run) => run.isCaller);
    for (const run of runs)
      this.#draining.set(
        run,
        run.stop(timeout, isByHandler).then(() => void this.#draining.delete(run)),
      );
    await Promise.all(runs.flatMap((run) => this.#draining.get(run) ?? []));
  }

  async #launch({ isPrepared }: { isPrepared: boolean }): Promise<void> {
    this.#expectOpen();
    if (this.#active) return this.#active.started;
    const problems: string[] = [];
    const plans = this.plans(problems);
    if (problems.length > 0) throw new ConfigError(problems);
    for (const warning of this.settings.warnings ?? []) this.#warn(warning);
    const active = (this.#active = {
      runs: new Set(plans.map((plan) => this.#runOn(plan))),
      started: Promise.resolve(),
    });
    return (active.started = this.#start(active, isPrepared));
  }

  #runOn(plan: QueuePlan): ListenerRun {
    for (const warning of plan.warnings) this.#warn(warning);
    const run =
      plan instanceof PartitionedPlan ? new PartitionedRun(plan, this.#runHost) : new QueueRun(plan, this.#runHost);
    if (this.#pauses.isByCall) void run.pause();
    return run;
  }

  async #start(active: { readonly runs: Set<ListenerRun> }, isPrepared: boolean): Promise<void> {
    try {
      await this.#startRuns([...active.runs], isPrepared, true);
    } catch (error) {
      // A stop that overtakes a start is no failure of either.
      if (this.#active !== active) return;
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

  async #startRuns(runs: readonly ListenerRun[], isPrepared: boolean, resetsCircuit = false): Promise<void> {
    // An earlier run's channel still holds messages, and may hold the queue exclusively.
    const isInTheWay = (earlier: ListenerRun) =>
      !earlier.isCaller && runs.some(({ plan }) => plan.name === earlier.plan.name);
    await Promise.all([...this.#draining].flatMap(([earlier, stopped]) => (isInTheWay(earlier) ? [stopped] : [])));
    if (resetsCircuit) this.#pauses.clear('circuit-breaker');
    await this.#host.connect();
    if (!isPrepared)
      await this.prepare(
        runs.map(({ plan }) => plan),
        runs[0]?.stopping,
        false,
      );
    await AsyncContext.clean.run(() => Promise.all(runs.map((run) => run.start())));
  }

  #warn(warning: string): void {
    this.#context.logger.warn(`${this.settings.owner}: ${warning}`, { event: 'listener.warning', listenerId: this.id });
  }

  #expectOpen(): void {
    if (this.#isClosed)
      throw new ConfigError(`The listener ${quote(this.id)} is closed. Create a new one with listen().`);
  }
}

/**
 * Waits for a stop of these containers. One of their own handlers would be waiting for itself, so it waits only for
 * the others; the stop completes once it has returned, and its message is acked as any other.
 */
export async function stoppedButForCaller(stopped: Promise<void>, containers: readonly Container[]): Promise<void> {
  if (!isDrainingCaller(containers)) return stopped;
  currentCall.getStore()!.calledStop = true;
  await Promise.all(containers.flatMap((container) => container.drainingRuns).map((run) => run.othersDone()));
}

/** Whether the caller is a handler that a stop of these containers is waiting for. */
export function isDrainingCaller(containers: readonly Container[]): boolean {
  return containers.some((container) => container.drainingRuns.some((run) => run.isCaller));
}
