import { type Log, quote } from '#internal';
import { ConflictError, handleDeferred, NonRetryableError } from 'leveret';
import { step } from 'leveret/outbox';
import { hasExpired, type InstanceTable } from '../instances/instance-table.js';
import { type Held, type InstanceRecord, newRecord, withoutLapsed } from '../instances/record.js';
import type { Route } from '../routes.js';
import { Claims } from './claims.js';
import { decide, type Decision, type Situation } from './decide.js';
import { heldTokenOf, namesOf, hasFired } from './own-messages.js';
import { type Change, type Input, MAX_HELD, type SagaParts, StepPlanner } from './plan-step.js';

/** A step has lost the race for its instance, and has changed nothing. */
const LOST = Symbol('lost');

/**
 * Runs the steps of one saga. A step reads the instance, runs the handler, and commits if the instance is still as it was.
 *
 * Held messages join the delivery of the message that makes them acceptable. If the process dies before they are settled, that
 * message comes again as a duplicate, and releases them again.
 */
export class SagaRunner {
  readonly #saga: SagaParts;
  readonly #routes: ReadonlyMap<string, Route>;
  readonly #table: InstanceTable;
  readonly #log: Log;
  readonly #claims = new Claims();
  /** The tokens of the held messages that this process has given to its listener. */
  readonly #released = new Set<unknown>();

  constructor(saga: SagaParts, routes: ReadonlyMap<string, Route>, table: InstanceTable, log: Log) {
    this.#saga = saga;
    this.#routes = routes;
    this.#table = table;
    this.#log = log;
  }

  async handle(input: Input): Promise<void> {
    const { key, delivery } = input;
    const record = await this.#step(input).catch(async (error: unknown) => {
      this.#claims.forget(delivery);
      // The broker has one that has come through the queue, so from now on it is retried and parked like any other.
      if (hasFired(delivery)) await this.#stopHolding(key, heldTokenOf(delivery));
      throw error;
    });
    if (record === LOST) throw new ConflictError(key);
    this.#claims.forget(delivery);
    if (record.details.held.length > 0) await this.#release(input, record);
  }

  /** Resolves to the instance as it is afterwards. */
  async #step(input: Input): Promise<InstanceRecord | typeof LOST> {
    const { route, delivery } = input;
    const record = await this.#claim(input, await this.#read(input.key));
    if (record === LOST) return LOST;
    const token = heldTokenOf(delivery);
    const held = record.details.held.find((each) => each.token === token);
    const planner = new StepPlanner(this.#saga, input, record, held);
    const { messageId } = delivery.message.properties;
    const now = this.#saga.outbox.store.date();
    const isSame = (each: Held) => each.messageId === messageId && each.route === route.id && each.until > now;
    if (!held && record.details.held.some(isSame)) return record;
    if (await this.#isSpent(input, record)) return held ? this.#commit(planner.release()) : record;

    const began = performance.now();
    const lose = (): typeof LOST => (this.#claims.noteLoss(delivery, performance.now() - began), LOST);
    let change: Change;
    try {
      const situation = await this.#situationOf(record);
      change = await planner.plan(this.#decide(route, situation, record, held), situation);
    } catch (error) {
      // A failure on a state that has changed meanwhile says nothing about the message.
      const latest = await this.#read(input.key).catch(() => record);
      if (latest.revision !== record.revision) return lose();
      throw error;
    }
    // After a timeout or a nack the attempt has failed already, and the message will come again.
    if (delivery.state === 'nacked') throw new Error('The attempt ended before its step was committed.');
    const result = await this.#commit(change);
    if (result === LOST) return lose();
    if (change.refusal) throw change.refusal;
    if (change.ignored) this.#log.warn(change.ignored, { event: 'message.ignored', queue: delivery.queue, messageId });
    return result;
  }

  /** The record that it gives has no claim, so the step's commit ends the claim. */
  async #claim({ delivery }: Input, record: InstanceRecord): Promise<InstanceRecord | typeof LOST> {
    const now = this.#saga.outbox.store.date();
    if (this.#claims.keepsOut(delivery, record.details, now)) return LOST;
    const claim = record.revision > 0 ? this.#claims.due(delivery, now) : undefined;
    if (!claim && !record.details.claim) return record;
    const claimed = claim
      ? await this.#commit({ record: { ...record, details: { ...record.details, claim } } })
      : record;
    return claimed === LOST ? LOST : { ...claimed, details: { ...record.details, claim: undefined } };
  }

  /** A message goes behind those that an older process has left for this one. */
  #decide(route: Route, situation: Situation, { details }: InstanceRecord, own: Held | undefined): Decision {
    const ahead = own ? details.held.slice(0, details.held.indexOf(own)) : details.held;
    const isBehind =
      ahead.length < MAX_HELD &&
      ahead.some((each) => each.awaitsNewer && !this.#released.has(each.token) && this.#accepts(each, situation));
    return isBehind ? { is: 'hold', because: 'behind' } : decide(route, situation);
  }

  /** Whether it is a duplicate, or a timer that is no longer set. */
  async #isSpent({ timer, mark }: Input, record: InstanceRecord): Promise<boolean> {
    const { timers, history, hasOlder } = record.details;
    if (timer) return !timers.some(({ token }) => token === timer.token);
    if (mark === undefined) return false;
    if (history.some((entry) => entry.mark === mark)) return true;
    return !!hasOlder && this.#saga.outbox.store.read(() => this.#table.hasOlderMark(record, mark));
  }

  /** Gives the held messages that are acceptable now to the listener, oldest first. */
  async #release({ key, delivery }: Input, record: InstanceRecord): Promise<void> {
    const { outbox, definition } = this.#saga;
    const situation = await this.#situationOf(record);
    const isDue = (each: Held) => !this.#released.has(each.token) && this.#accepts(each, situation);
    const found = await Promise.all(
      record.details.held.filter(isDue).map(async (held) => ({
        held,
        schedule: await outbox.findSchedule(namesOf(definition.name, key).held(held.token)),
      })),
    );
    // With no schedule, the message has been handled or is on its way to the queue.
    const due = found.filter(({ held, schedule }) => schedule?.message && isDue(held));
    for (const { held } of due) this.#released.add(held.token);
    const fates = handleDeferred(
      delivery,
      due.map(({ schedule }) => schedule!.message!),
      key,
    );
    for (const [
      index,
      {
        held: { token },
      },
    ] of due.entries())
      void fates[index]!.then((fate) => (fate === 'failed' ? this.#stopHolding(key, token) : undefined)).then(() =>
        this.#released.delete(token),
      );
  }

  /** A `when` that throws is the failure of its own message. */
  #accepts({ route: id }: Held, situation: Situation): boolean {
    const route = this.#routes.get(id);
    try {
      return !!route && decide(route, situation).is !== 'hold';
    } catch {
      return true;
    }
  }

  /** For a held message that has failed, and that the broker has. If this fails too, the message only comes once more. */
  async #stopHolding(key: string, token: unknown): Promise<void> {
    try {
      while (token !== undefined) {
        const record = await this.#read(key);
        const held = record.details.held.filter((each) => each.token !== token);
        if (held.length === record.details.held.length) return;
        const cancels = [namesOf(this.#saga.definition.name, key).held(token as string)];
        if ((await this.#commit({ record: { ...record, details: { ...record.details, held } }, cancels })) !== LOST)
          return;
      }
    } catch {}
  }

  async #situationOf(record: InstanceRecord): Promise<Situation> {
    const { codec } = this.#saga;
    const { status, version, details } = record;
    if (version > codec.version || status === 'waiting')
      return { status, isNewer: version > codec.version, state: undefined };
    const state = await codec.read(record);
    const unread = codec.unreadOf(record, state);
    // Once a step has been left for a newer process, so are the later ones, which keeps their order.
    return { status, isNewer: !!unread && details.held.some(({ awaitsNewer }) => awaitsNewer), state, unread };
  }

  /** An instance that has expired is deleted first, so that its key is free. */
  async #read(key: string): Promise<InstanceRecord> {
    const {
      outbox: { store },
      definition: { name },
      virtualHost,
    } = this.#saga;
    const table = this.#table;
    const record = await store.read(() => table.find(name, key));
    if (record && !hasExpired(record, store.date())) {
      const owner = record.details.virtualHost;
      if (!owner || !virtualHost || owner === virtualHost) return withoutLapsed(record, store.date());
      throw new NonRetryableError(
        `The instance of the saga ${quote(name)} with this key belongs to the virtual host ${quote(decodeURIComponent(owner))}, ` +
          "which shares the tables. Give each application's store its own prefix. If this application has moved from " +
          'there, update the virtual host in its rows.',
      );
    }
    if (record)
      await store.transaction(function* () {
        yield* table.remove(name, record);
      });
    return newRecord(key, Math.floor(store.date()), virtualHost);
  }

  async #commit(change: Change): Promise<InstanceRecord | typeof LOST> {
    const {
      outbox,
      definition: { name },
    } = this.#saga;
    const { record, messages = [], schedules = [], cancels = [], work = [] } = change;
    const table = this.#table;
    const isEmpty = record.status === 'waiting' && record.details.held.length === 0;
    const isWon = await outbox.store.transaction(function* (given) {
      const transaction = given as never;
      if (!(yield* isEmpty ? table.remove(name, record) : table.save(name, record))) return false;
      for (const schedule of cancels) yield* step(outbox.cancel(transaction, schedule));
      for (const schedule of schedules) yield* step(outbox.schedule(transaction, ...schedule));
      if (messages.length > 0) yield* step(outbox.add(transaction, messages));
      for (const each of work) yield* step(each(transaction));
      return true;
    });
    return isWon ? { ...record, revision: record.revision + 1 } : LOST;
  }
}
