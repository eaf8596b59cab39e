import { formatDuration, type Work } from '#internal';
import type { BrokerModel } from './broker-model.js';
import type { Publish } from './model/publishing.js';
import type { MovableClock } from './movable-clock.js';
import { cancel, later, realNow, soon } from './turns.js';

const PATIENCE = 5000;
/** A handler that has a timeout counts as hanging once it has run for this much real time. */
const HANGING = 200;
/** Timers are rounded up, and deadlines share a timer for every 10 ms. */
const ROUNDING = 15;
const DELAY_LEVEL = /^leveret\.delay\.\d/;
const DUE = 'leveret-delay-due';
/** An application goes on from one turn of the event loop to the next without a frame, so one quiet turn proves nothing. */
const QUIET_TURNS = 3;
const QUICK_TURNS = 200;

/** One call of `advance`. */
interface Advance {
  /** How much further it goes, because delayed messages have arrived late. Only those in one chain add up. */
  extra: number;
  /** The delayed messages that are due and may still be in the delay levels, with `extra` as it was at their send. */
  late: { readonly due: number; readonly extraBefore: number }[];
}

/** Waits until the applications on a broker have nothing left to do, and moves their clock. */
export class TimeKeeper {
  readonly #model: BrokerModel;
  readonly #clock: MovableClock;
  #advance: Advance = { extra: 0, late: [] };
  readonly #firstSeen = new WeakMap<object, number>();

  constructor(model: BrokerModel, clock: MovableClock) {
    this.#model = model;
    this.#clock = clock;
  }

  /** Told of every publish, since the time by which a delayed message is late does not count in `advance`. */
  note({ exchange, properties }: Publish): void {
    const due = properties.headers?.[DUE];
    if (typeof due !== 'number' || !exchange.startsWith('leveret.delay.')) return;
    const [sentIn, { extra }] = [this.#advance, this.#advance];
    const noteDue = () => this.#advance.late.push({ due, extraBefore: this.#advance === sentIn ? extra : 0 });
    this.#clock.after(due - this.#clock.date(), noteDue, false);
  }

  idle(): Promise<void> {
    return this.#settle('idle()', () => true);
  }

  /**
   * The jumps add up to `millis`. The real time that the work takes comes on top, so that a retry after 1 s and
   * another after 2 s have both run after 3 s.
   */
  async advance(millis: number): Promise<void> {
    const clock = this.#clock;
    const advance = (this.#advance = {
      extra: 0,
      late: this.#advance.late.map(({ due }) => ({ due, extraBefore: 0 })),
    });
    for (const end = clock.offset + millis; ;) {
      await this.#settle('advance()', (work) => !this.#hangs(work));
      const dues = await Promise.all([...clock.activities].map(async (each) => (await each.untilDue?.()) ?? Infinity));
      const next = Math.max(1, Math.ceil(Math.min(clock.untilNext, ...dues)));
      advance.late = advance.late.filter(({ due }) => this.#isInLevels(due));
      for (const { due, extraBefore } of advance.late)
        advance.extra = Math.max(advance.extra, extraBefore + clock.date() + next - due);
      const left = end + advance.extra - clock.offset;
      if (next <= left + ROUNDING) clock.jump(next);
      else if (left > 0) clock.jump(left);
      else return;
    }
  }

  /** The levels round a delay up, and start it only once they are declared. */
  #isInLevels(due: number): boolean {
    const queues = [...this.#model.hosts.values()].flatMap((host) => [...host.queues.values()]);
    return queues.some(
      (queue) =>
        DELAY_LEVEL.test(queue.name) && queue.messages.some(({ properties }) => properties.headers?.[DUE] === due),
    );
  }

  async #settle(call: string, counts: (work: Work) => boolean): Promise<void> {
    const deadline = realNow() + PATIENCE;
    let busy: Work[] = [];
    for (let turn = 0, quiet = 0; quiet < QUIET_TURNS; turn++) {
      await new Promise((resolve) =>
        turn < QUICK_TURNS || quiet > 0 || this.#model.isBusy ? soon(resolve) : later(resolve, 1),
      );
      const work = await withDeadline(this.#work(), deadline);
      const now = work?.filter(counts) ?? [{ what: 'a relay is waiting for its database' }];
      quiet = now.length === 0 ? quiet + 1 : 0;
      if (now.length > 0) busy = now;
      if (quiet === 0 && realNow() >= deadline) {
        const list = [...new Set(busy.map(({ what }) => `\n  - ${what}`))].slice(0, 10).join('');
        throw new Error(`broker.${call} gave up after ${formatDuration(PATIENCE)}. Still busy:${list}`);
      }
    }
  }

  async #work(): Promise<Work[]> {
    const clock = this.#clock;
    if (clock.untilNext <= 0) clock.jump(0);
    const frames = this.#model.isBusy ? [{ what: 'messages are on their way' }] : [];
    return [...(await Promise.all([...clock.activities].map(async (activity) => activity.work()))).flat(), ...frames];
  }

  #hangs({ handler }: Work): boolean {
    if (!handler?.hasTimeout) return false;
    if (!this.#firstSeen.has(handler.call)) this.#firstSeen.set(handler.call, realNow());
    return realNow() - this.#firstSeen.get(handler.call)! >= HANGING;
  }
}

function withDeadline<T>(work: Promise<T>, deadline: number): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = later(resolve, Math.max(1, deadline - realNow()), undefined);
    void work.then(resolve, reject).finally(() => cancel(timer));
  });
}
