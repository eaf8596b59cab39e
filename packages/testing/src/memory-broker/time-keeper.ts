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
/** The delay levels round a delay up, by this much at most. */
const DELAY_ROUNDING = 130;
/** An application goes on from one turn of the event loop to the next without a frame, so one quiet turn proves nothing. */
const QUIET_TURNS = 3;
const QUICK_TURNS = 200;

/** Waits until the applications on a broker have nothing left to do, and moves their clock. */
export class TimeKeeper {
  readonly #model: BrokerModel;
  readonly #clock: MovableClock;
  /** Until when a delayed message that is due may still be in the delay levels. */
  #lateUntil = 0;
  readonly #firstSeen = new WeakMap<object, number>();

  constructor(model: BrokerModel, clock: MovableClock) {
    this.#model = model;
    this.#clock = clock;
  }

  /** Told of every publish, since the time by which a delayed message is late does not count in `advance`. */
  note({ exchange, properties }: Publish): void {
    const due = properties.headers?.['leveret-delay-due'];
    if (typeof due !== 'number' || !exchange.startsWith('leveret.delay.')) return;
    this.#clock.after(due - this.#clock.date(), () => (this.#lateUntil = due + DELAY_ROUNDING), false);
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
    for (let left = millis; ;) {
      await this.#settle('advance()', (work) => !this.#hangs(work));
      const dues = await Promise.all([...clock.activities].map(async (each) => (await each.untilDue?.()) ?? Infinity));
      const next = Math.max(1, Math.ceil(Math.min(clock.untilNext, ...dues)));
      if (clock.date() + next <= this.#lateUntil) clock.jump(next);
      else if (next <= left + ROUNDING || left > 0) {
        const step = next <= left + ROUNDING ? next : left;
        clock.jump(step);
        left -= step;
      } else return;
    }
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
