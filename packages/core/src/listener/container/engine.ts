import { type Member, splitBatch } from '../../body/producer-batch';
import type { WireMessage } from '../../message/wire';
import type { Work } from '../../support/clock';
import { quote } from '../../support/text';
import { Pipeline } from '../handling/pipeline';
import type { ListenerSettings } from '../options/listener-settings';
import type { QueuePlan } from '../plans/queue-plan';
import type { Circuit } from '../scheduling/circuit';
import { Intake, type IntakeParts } from '../scheduling/intake';
import { limiterOf, type RateLimiter } from '../scheduling/rate-limiter';
import { ReadAhead } from '../scheduling/read-ahead';
import { Scheduler } from '../scheduling/scheduler';
import { whyStuck } from '../scheduling/stalls';
import { Worker } from '../scheduling/worker';
import { CrashLog } from '../settling/crash-log';
import { Settler } from '../settling/settler';
import { type HeldMessage, type Window, type Attempt } from '../state/held-message';
import type { RunHandlers } from '../state/run-state';
import type { StateName } from '../state/states';
import type { ListenerContext } from './listener-context';
import { Opener } from '../scheduling/opener';

/** What a run needs of the engine. */
export type RunEngine = Pick<Engine, keyof RunHandlers | 'scheduler' | 'circuit' | 'forgetCrashes'>;

/** All that happens to a listener's messages once a source has received them. It outlasts the listener's runs. */
export class Engine implements RunHandlers {
  readonly settler: Settler;
  readonly scheduler: Scheduler;
  readonly circuit: Circuit | undefined;
  readonly #settings: ListenerSettings;
  readonly #context: ListenerContext;
  readonly #intake: Intake;
  readonly #opener: Opener;
  readonly #readAhead: IntakeParts['readAhead'];
  readonly #limiter: RateLimiter | undefined;
  /** By queue. */
  readonly #crashLogs = new Map<string, CrashLog | undefined>();

  constructor(settings: ListenerSettings, context: ListenerContext, circuit: Circuit | undefined) {
    const { clock } = context;
    this.#settings = settings;
    this.#context = context;
    this.circuit = circuit;
    const settler = (this.settler = new Settler(settings, context, circuit));
    const opener = (this.#opener = new Opener(context.bodies, settler.reporter, !!settings.orderBy));
    const pipeline = new Pipeline(settings, context, settler.replier, (delivery) => opener.open(delivery as Attempt));
    const limiter = (this.#limiter = limiterOf(settings, context));
    const crashLogOf = (message: HeldMessage) => this.#crashLogOf(message);
    const worker = new Worker(settings, { pipeline, settler, limiter, circuit, crashLogOf });
    this.scheduler = new Scheduler(settings, { clock, worker, settler, limiter, circuit });
    // With lastOffset, an unreadable message must end its batch, or the commit would pass it before it is parked.
    const readsAhead = settings.orderBy ?? (settings.batch && settings.stream?.lastOffset);
    this.#readAhead = readsAhead && new ReadAhead(settings, pipeline).read;
    this.#intake = new Intake({ settler, crashLogOf, readAhead: this.#readAhead });
  }

  get work(): Work[] {
    const { first } = this.#intake;
    const isBusy = this.scheduler.isBusy || (first && !this.#opener.isResting(first));
    return isBusy ? [{ what: `the listener ${quote(this.#settings.id)} is starting a message` }] : [];
  }

  readonly split = (batch: WireMessage): Member[] => splitBatch(batch, this.#context.bodies.limits);

  arrived(message: HeldMessage): void {
    this.#intake.add(message);
  }

  moved(message: HeldMessage, from: StateName): void {
    if (message.state.is === 'lost') this.settler.lost(message, from);
    if (this.#crashLogs.size > 0 && message.isFinished) this.#crashLogs.get(message.plan.name)?.remove(message);
    this.circuit?.moved(message);
    this.scheduler.moved(message, from);
  }

  /** For a run whose messages are only read for their keys, and then go to `next` instead of a handler. */
  passingTo(next: { add(message: HeldMessage): void }): RunEngine {
    const { settler, scheduler, split } = this;
    const intake = new Intake({ settler, readAhead: this.#readAhead });
    return {
      settler,
      scheduler,
      split,
      circuit: undefined,
      forgetCrashes: () => Promise.resolve(),
      arrived: (message) => intake.add(message),
      moved(message, from) {
        if (message.state.is === 'lost') settler.lost(message, from);
        else if (message.state.is === 'waiting' && from === 'arriving') next.add(message);
      },
    };
  }

  /** Why the messages of these windows do not get on. */
  problemOf(windows: readonly Window[]): string | undefined {
    const facts = { settings: this.#settings, scheduler: this.scheduler, intake: this.#intake, circuit: this.circuit };
    const isWaiting = windows.some(({ messages }) => messages.size > 0);
    return (
      this.settler.copier.problem ??
      this.#opener.problem ??
      (isWaiting ? this.#limiter?.problem : undefined) ??
      whyStuck({ ...facts, windows, now: this.#context.clock.now() })
    );
  }

  /** Before the messages of a queue go back at a stop or a pause. */
  async forgetCrashes(plan: QueuePlan): Promise<void> {
    await this.#crashLogs.get(plan.name)?.forget(plan);
  }

  #crashLogOf({ plan }: HeldMessage): CrashLog | undefined {
    if (!this.#crashLogs.has(plan.name))
      this.#crashLogs.set(plan.name, plan.crashLog && new CrashLog(plan, this.#context, this.#settings.id));
    return this.#crashLogs.get(plan.name);
  }
}
