import { formatDuration, HelperQueues, quote, toMillis } from '#internal';
import { type Delivery, NonRetryableError } from 'leveret';
import type { Outbox, OutboxMessage, ScheduleTime, Store } from 'leveret/outbox';
import type { SagaDefinition } from '../define-saga.js';
import { type Entry, type Held, type InstanceRecord, newToken, type Timer } from '../instances/record.js';
import type { StateCodec } from '../instances/state-codec.js';
import type { Route } from '../routes.js';
import { type Decision, REASONS, type Situation } from './decide.js';
import { Effects } from './effects.js';
import { heldCopy, ignoredCopy, namesOf, timerMessage } from './own-messages.js';

export const MAX_HELD = 100;
const MAX_NAMES = 20;
/** How soon, at least and at most, a message that waits for a newer process is offered again. */
const [MIN_OFFER, MAX_OFFER] = [250, 30_000];
const NEWER_ADVICE =
  'Deploy the newer release, and replay it. If a property has left the type for good, add a function to upgrades.';

/** What stays the same for all of a saga's steps. */
export interface SagaParts {
  readonly definition: SagaDefinition;
  readonly outbox: Outbox<Store>;
  readonly codec: StateCodec;
  readonly holdFor: number;
  readonly keepEnded: number;
  /** Percent-encoded. Nothing if the application names no broker. */
  readonly virtualHost: string | undefined;
}

/** A message or a timer, with the instance that it is for. */
export interface Input {
  readonly route: Route;
  readonly key: string;
  readonly payload: unknown;
  readonly delivery: Delivery;
  /** There if it is a timer. */
  readonly timer?: Pick<Timer, 'name' | 'token'>;
  /** Nothing if it has no id. */
  readonly mark: string | undefined;
}

/** Everything that one transaction writes. */
export interface Change {
  readonly record: InstanceRecord;
  readonly messages?: readonly OutboxMessage[];
  readonly schedules?: readonly (readonly [name: string, message: OutboxMessage, time: ScheduleTime])[];
  readonly cancels?: readonly string[];
  readonly work?: Effects['work'];
  /** The message fails with this once the change is committed. */
  readonly refusal?: Error;
  /** This is logged once the change is committed. */
  readonly ignored?: string;
}

/** Works out what one message changes in one instance. It runs the handler, and writes nothing. */
export class StepPlanner {
  readonly #saga: SagaParts;
  readonly #input: Input;
  readonly #record: InstanceRecord;
  /** There if the instance holds this very message. */
  readonly #held: Held | undefined;
  readonly #names: ReturnType<typeof namesOf>;

  constructor(saga: SagaParts, input: Input, record: InstanceRecord, held: Held | undefined) {
    this.#saga = saga;
    this.#input = input;
    this.#record = record;
    this.#held = held;
    this.#names = namesOf(saga.definition.name, input.key);
  }

  async plan(decision: Decision, situation: Situation): Promise<Change> {
    if (decision.is === 'hold') return this.#hold(decision.because);
    if (decision.is === 'ignore') return this.#ignore();
    return this.#handle(decision, situation);
  }

  /** Takes the message off the held ones, if it is there. */
  release(note?: Pick<Entry, 'action' | 'mark' | 'sent' | 'outcome'>): Required<Pick<Change, 'record' | 'cancels'>> {
    const { details } = this.#record;
    const held = details.held.filter((each) => each !== this.#held);
    const history = note ? [...details.history, this.#entry(note)] : details.history;
    return {
      record: { ...this.#record, details: { ...details, held, history } },
      cancels: this.#held ? [this.#names.held(this.#held.token)] : [],
    };
  }

  async #handle({ is, handle }: Extract<Decision, { handle: unknown }>, { state, unread }: Situation): Promise<Change> {
    const { outbox, definition, codec, keepEnded } = this.#saga;
    const { key, delivery, payload, timer, route, mark } = this.#input;
    const effects = new Effects({ outbox, definition, key, delivery, orderingKey: this.#names.orderingKey });
    const context = effects.contextFor(state, this.#record.outcome);
    let result: unknown;
    try {
      result = await (timer ? handle(context) : handle(payload, context));
    } finally {
      effects.close();
    }
    if (is !== 'start' && result !== undefined)
      throw new NonRetryableError(
        `The handler of ${quote(route.name)} returned a value, which would be lost. Change saga.state, and return nothing.`,
      );

    const { outcome, names, work } = effects;
    const stored = await codec.write(is === 'start' ? result : context.state, unread);
    if (stored === undefined) return this.#hold('newer');
    const messages = await Promise.all(effects.messages);
    const sent = names.length > 0 ? names.slice(0, MAX_NAMES) : undefined;
    const { record, cancels } = this.release({ action: is === 'start' ? 'started' : 'handled', mark, sent, outcome });
    const timing = await this.#changeTimers(effects);
    const now = outbox.store.date();
    return {
      record: {
        ...record,
        ...(is === 'start' && { status: 'running' }),
        ...(outcome !== undefined && { status: 'ended', outcome, expiresAt: Math.ceil(now + keepEnded) }),
        state: stored,
        version: codec.version,
        updatedAt: Math.floor(now),
        details: { ...record.details, timers: timing.timers },
      },
      messages,
      schedules: timing.schedules,
      cancels: [...cancels, ...timing.cancels],
      work,
    };
  }

  async #changeTimers({ timers: changes, outcome }: Effects) {
    const { outbox } = this.#saga;
    const { key, delivery, timer: fired } = this.#input;
    const pending = this.#record.details.timers.filter(({ name }) => name !== fired?.name);
    const timers = pending.filter(({ name }) => outcome === undefined && !changes.has(name));
    const schedules: NonNullable<Change['schedules']>[number][] = [];
    for (const [name, time] of outcome === undefined ? changes : []) {
      if (!time) continue;
      const token = newToken();
      const dueAt = 'at' in time ? time.at.getTime() : Math.ceil(outbox.store.date() + toMillis(time.after));
      timers.push({ name, token, dueAt });
      const message = await outbox.prepare('', delivery.queue, timerMessage({ key, timer: name, token }), {
        mandatory: true,
        persistent: true,
        encrypted: false,
      });
      schedules.push([this.#names.timer(name), message, time]);
    }
    const cancelled = pending.filter(({ name }) => !timers.some((each) => each.name === name));
    return { timers, schedules, cancels: cancelled.map(({ name }) => this.#names.timer(name)) };
  }

  async #ignore(): Promise<Change> {
    const { outbox, definition } = this.#saga;
    const { route, delivery, mark } = this.#input;
    const because = this.#record.status === 'ended' ? 'has ended' : 'has started already';
    const reason = `The saga ${quote(definition.name)} has ignored ${quote(route.name)}, because the instance ${because}.`;
    const queue = HelperQueues.ignored(delivery.queue);
    const copy = ignoredCopy(delivery, reason, outbox.store.date());
    return {
      ...this.release({ action: 'ignored', mark }),
      messages: [await outbox.prepare('', queue, copy, { mandatory: true })],
      ignored: `${reason} The message is kept in ${quote(queue)}. To handle it, add a handler, and run "leveret dlq replay ${delivery.queue} --from ${queue}".`,
    };
  }

  async #hold(because: keyof typeof REASONS): Promise<Change> {
    const { outbox, holdFor, definition } = this.#saga;
    const { route, delivery } = this.#input;
    const { details } = this.#record;
    const now = Math.floor(outbox.store.date());
    const refuse = (problem: string) =>
      new NonRetryableError(
        `The saga ${quote(definition.name)} cannot handle ${quote(route.name)}, because ${REASONS[because]}. ${problem}`,
      );
    if (this.#held && now >= this.#held.until) {
      const advice = because === 'newer' ? ` ${NEWER_ADVICE}` : '';
      const refusal = refuse(
        `It was held for ${formatDuration(this.#held.until - this.#held.since)} (holdFor).${advice}`,
      );
      return { ...this.release({ action: 'parked' }), refusal };
    }
    if (!this.#held && details.held.length >= MAX_HELD)
      throw refuse(`The instance holds ${MAX_HELD} messages already.`);

    const { token = newToken(), since = now, until = now + Math.ceil(holdFor) } = this.#held ?? {};
    const message = await outbox.prepare('', delivery.queue, heldCopy(delivery, token), { mandatory: true });
    const offer = because === 'newer' ? Math.min(MAX_OFFER, Math.max(MIN_OFFER, now - since)) : Infinity;
    const schedules = [[this.#names.held(token), message, { after: Math.min(offer, until - now) }]] as const;
    const waiting = because === 'newer' && { awaitsNewer: true as const };
    if (this.#held) {
      const held = details.held.map((each) => (each === this.#held ? { ...each, ...waiting } : each));
      return { record: { ...this.#record, details: { ...details, held } }, schedules };
    }
    const held = [
      ...details.held,
      {
        token,
        route: route.id,
        message: route.name,
        messageId: message.messageId,
        since,
        until,
        ...waiting,
      },
    ];
    const history = [...details.history, this.#entry({ action: 'held' })];
    return { record: { ...this.#record, details: { ...details, held, history } }, schedules };
  }

  #entry(note: Omit<Entry, 'at' | 'message' | 'messageId'>): Entry {
    const { route, delivery } = this.#input;
    const at = Math.floor(this.#saga.outbox.store.date());
    return { at, message: route.name, messageId: delivery.message.properties.messageId, ...note };
  }
}
