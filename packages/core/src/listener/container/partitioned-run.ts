import { AsyncContext } from '../../support/async-context';
import type { Work } from '../../support/clock';
import { SECOND } from '../../support/duration';
import { quote } from '../../support/text';
import { ignore, settled } from '../../support/waiting';
import { PartitionNames } from '../plans/partition-names';
import type { PartitionedPlan } from '../plans/partition-plan';
import type { BaseWindow } from '../sources/base-window';
import { Layout } from '../sources/partitions/layout';
import { LayoutSource } from '../sources/partitions/layout-source';
import { Membership } from '../sources/partitions/membership';
import { Router } from '../sources/partitions/router';
import type { SourceSetup } from '../sources/source';
import { type ListenerRun, predecessorOf, QueueRun, type RunHost } from './queue-run';

/** A partition that is being taken over is no problem unless it takes longer. */
const TIME_TO_SUBSCRIBE = 5 * SECOND;
/** How long `pause()` waits for the partitions to go, once their handlers have returned. */
const TIME_TO_LEAVE = 2 * SECOND;

interface Owned {
  readonly run: QueueRun;
  readonly started: Promise<void>;
  /** There until it has started. By `performance.now()`. */
  startingSince?: number;
}

/**
 * A listener on a partitioned queue, from a start to the end of the following stop. It is one run that moves the queue's
 * messages while it holds the lock, and one run for each partition that is this process's share.
 */
export class PartitionedRun implements ListenerRun {
  readonly plan: PartitionedPlan;
  readonly role = undefined;
  readonly #host: RunHost;
  readonly #layout: Layout;
  readonly #router: Router;
  /** It goes on during a pause, since the other processes depend on it. */
  readonly #routing: QueueRun;
  readonly #membership: Membership;
  readonly #owned = new Map<number, Owned>();
  readonly #leaving = new Map<QueueRun, Promise<unknown>>();
  #isStopping = false;

  constructor(plan: PartitionedPlan, host: RunHost) {
    const { settings, context, engine, predecessors } = host;
    this.plan = plan;
    this.#host = host;
    const layout = (this.#layout = new Layout(plan, settings.owner));
    const router = (this.#router = new Router(plan, context, layout));

    const routerHost = {
      ...host,
      settings: { ...settings, prefetch: plan.prefetchToMove },
      engine: engine.passingTo(router),
    };
    let membership!: Membership;
    this.#routing = new QueueRun(plan, routerHost, (setup) => [
      new LayoutSource(setup, layout, { predecessor: predecessorOf(plan, predecessors) }),
      (membership = new Membership(setup, layout, context.signals)),
    ]);
    this.#membership = membership;
    membership.rebalances.subscribe(() => this.#rebalance());
  }

  get partitions(): number[] {
    return [...this.#owned.keys()];
  }

  get problem(): string | undefined {
    const isLate = ({ startingSince = -Infinity }: Owned) => performance.now() - startingSince > TIME_TO_SUBSCRIBE;
    return (
      this.#routing.problem ??
      [...this.#owned.values()].find((each) => isLate(each) && each.run.problem)?.run.problem ??
      this.#router.problemOf(this.#routing.windows.at(-1)?.messages ?? [])
    );
  }

  get windows(): BaseWindow[] {
    return this.#partitionRuns.flatMap(({ windows }) => windows);
  }

  get load(): { running: number; held: number } {
    const sum = (key: 'running' | 'held') => this.#runs.reduce((total, { load }) => total + load[key], 0);
    return { running: sum('running'), held: sum('held') };
  }

  get work(): Work[] {
    const isMoving = this.#routing.windows.some(({ messages }) =>
      [...messages].some(({ state }) => state.is === 'waiting'),
    );
    const isLeaving = [...this.#leaving.keys()].some(({ load }) => load.running === 0);
    const doing = (isMoving && 'moving messages to their partitions') || (isLeaving && 'handing over a partition');
    const own = doing ? [{ what: `the listener ${quote(this.#host.settings.id)} is ${doing}` }] : [];
    return [...this.#runs.flatMap(({ work }) => work), ...own];
  }

  get stopping(): AbortSignal {
    return this.#routing.stopping;
  }

  get isCaller(): boolean {
    return this.#runs.some(({ isCaller }) => isCaller);
  }

  async start(): Promise<void> {
    await this.#routing.start();
    await this.#subscribed();
  }

  async pause(): Promise<void> {
    const paused = this.#partitionRuns.map((run) => run.pause());
    const { isCaller } = this;
    await Promise.all([...paused, this.#membership.setAvailable(false)]);
    if (!isCaller) await settled(Promise.all(this.#leaving.values()), { timeout: TIME_TO_LEAVE });
  }

  async resume(): Promise<void> {
    if (this.#isStopping) return;
    void this.#membership.setAvailable(true);
    if (this.#host.context.topology.link) await this.#subscribed().catch(ignore);
  }

  async stop(timeout: number, isByHandler: boolean): Promise<void> {
    this.#isStopping = true;
    await Promise.all(this.#runs.map((run) => run.stop(timeout, isByHandler)));
    this.#router.close();
  }

  async othersDone(): Promise<void> {
    await Promise.all(this.#runs.map((run) => run.othersDone()));
  }

  get #partitionRuns(): QueueRun[] {
    return [...[...this.#owned.values()].map(({ run }) => run), ...this.#leaving.keys()];
  }

  get #runs(): QueueRun[] {
    return [...this.#partitionRuns, this.#routing];
  }

  async #subscribed(): Promise<void> {
    await Promise.all([...this.#owned.values()].map(({ started }) => started));
  }

  #rebalance(): void {
    const share = this.#isStopping ? undefined : this.#membership.partitions;
    if (!share) return;
    for (const [partition, { run }] of this.#owned) {
      if (share.includes(partition)) continue;
      this.#owned.delete(partition);
      this.#leaving.set(
        run,
        run.handOver().then(() => this.#leaving.delete(run)),
      );
    }
    for (const partition of share) if (!this.#owned.has(partition)) this.#owned.set(partition, this.#take(partition));
  }

  /** Its consumer waits at the broker until that of the previous owner has gone. */
  #take(partition: number): Owned {
    const from = PartitionNames.queue(this.plan.name, partition);
    const sourcesOf = (setup: SourceSetup) => [new LayoutSource(setup, this.#layout, { from })];
    const run = new QueueRun(this.plan.planOf(partition), this.#host, sourcesOf);
    // A resume() may come from any request.
    const owned: Owned = { run, started: AsyncContext.clean.run(() => run.start()), startingSince: performance.now() };
    // A source that fails keeps trying, and shows in `problem`.
    void owned.started.catch(ignore).then(() => (owned.startingSince = undefined));
    return owned;
  }
}
