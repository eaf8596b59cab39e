import { handleDeferred } from 'leveret';
import { step } from 'leveret/outbox';
import { hasExpired, type InstanceTable } from '../instances/instance-table.js';
import { type Held, type InstanceRecord, newRecord } from '../instances/record.js';
import type { Route } from '../routes.js';
import { decide, type Situation } from './decide.js';
import { heldTokenOf, namesOf, isReleased, releasedCopy } from './own-messages.js';
import { type Change, type Input, type SagaParts, StepPlanner } from './plan-step.js';
import { Turns } from './turns.js';

/** A step has lost the race for its instance, and has changed nothing. */
const LOST = Symbol('lost');

/**
 * Runs the steps of one saga. A step reads the instance, runs the handler, and commits if the instance is still as it was.
 *
 * Held messages are handled in the slot of the message that makes them acceptable, before that one is acked. If the process
 * dies in between, that message comes again as a duplicate, and the held ones are handled then.
 */
export class SagaRunner {
  readonly #saga: SagaParts;
  readonly #routes: ReadonlyMap<string, Route>;
  readonly #table: InstanceTable;
  readonly #turns = new Turns();
  /** The tokens of the held messages that this process is passing through its listener, with the end of that work. */
  readonly #releasing = new Map<string, Promise<void>>();

  constructor(saga: SagaParts, routes: ReadonlyMap<string, Route>, table: InstanceTable) {
    this.#saga = saga;
    this.#routes = routes;
    this.#table = table;
  }

  async handle(input: Input): Promise<void> {
    const { key, delivery } = input;
    if (isReleased(delivery)) return void (await this.#stepUntilWon(input));
    let record = this.#turns.isContended(key) ? undefined : await this.#read(key);
    // After a crash or a deploy, earlier messages may be acceptable already.
    if (record && record.details.held.length > 0) record = await this.#releaseHeld(input, record);
    record = await this.#stepUntilWon(input, record).catch(async (error: unknown) => {
      await this.#stopHolding(input).catch(() => {});
      throw error;
    });
    if (record.details.held.length > 0) await this.#releaseHeld(input, record);
  }

  async #stepUntilWon(input: Input, known?: InstanceRecord): Promise<InstanceRecord> {
    const first = known ? await this.#step(input, known) : LOST;
    if (first !== LOST) return first;
    return this.#turns.take(input.key, input.delivery.signal, async () => {
      for (;;) {
        const result = await this.#step(input, await this.#read(input.key));
        if (result !== LOST) return result;
      }
    });
  }

  /** Resolves to the instance as it is afterwards. */
  async #step(input: Input, record: InstanceRecord): Promise<InstanceRecord | typeof LOST> {
    const { route, delivery } = input;
    const token = heldTokenOf(delivery);
    const held = record.details.held.find((each) => each.token === token);
    const planner = new StepPlanner(this.#saga, input, record, held);
    const { messageId } = delivery.message.properties;
    const isHeldAlready =
      !held &&
      record.details.held.some(
        (each) =>
          each.messageId === messageId && each.route === route.id && each.until > this.#saga.outbox.store.date(),
      );
    if (isHeldAlready) return record;
    if (await this.#isSpent(input, record)) return held ? this.#commit(planner.release()) : record;

    let change: Change;
    try {
      const situation = await this.#situationOf(record);
      change = await planner.plan(decide(route, situation), situation.state);
    } catch (error) {
      // A failure on a state that has changed meanwhile says nothing about the message.
      const latest = await this.#read(input.key).catch(() => record);
      if (delivery.state === 'open' && latest.revision !== record.revision) return LOST;
      throw error;
    }
    // After a timeout or a nack the attempt has failed already, and the message will come again.
    if (delivery.state === 'nacked') throw new Error('The attempt ended before its step was committed.');
    const result = await this.#commit(change);
    if (result !== LOST && change.refusal) throw change.refusal;
    return result;
  }

  /** For a held message that has come through the queue and has failed. From now on it is retried and parked like any other. */
  async #stopHolding(input: Input): Promise<void> {
    const token = heldTokenOf(input.delivery);
    while (token !== undefined) {
      const record = await this.#read(input.key);
      const held = record.details.held.find((each) => each.token === token);
      if (!held || (await this.#commit(new StepPlanner(this.#saga, input, record, held).release())) !== LOST) return;
    }
  }

  /** Whether it is a duplicate, or a timer that is no longer set. */
  async #isSpent({ timer, mark }: Input, record: InstanceRecord): Promise<boolean> {
    const { timers, history, hasOlder } = record.details;
    if (timer) return !timers.some(({ token }) => token === timer.token);
    if (mark === undefined) return false;
    if (history.some((entry) => entry.mark === mark)) return true;
    return !!hasOlder && this.#saga.outbox.store.read(() => this.#table.hasOlderMark(record, mark));
  }

  /** Handles the acceptable held messages, oldest first, up to the input if that is one of them. */
  async #releaseHeld(input: Input, known: InstanceRecord): Promise<InstanceRecord> {
    const own = heldTokenOf(input.delivery);
    const tried = new Set<string>();
    for (let record = known; ; record = await this.#read(input.key)) {
      const situation = await this.#situationOf(record);
      const next = record.details.held.find((each) => !tried.has(each.token) && this.#accepts(each, situation));
      if (!next || next.token === own) return record;
      const { token } = next;
      if (!this.#releasing.has(token))
        this.#releasing.set(
          token,
          this.#release(input, next).finally(() => this.#releasing.delete(token)),
        );
      await this.#releasing.get(token);
      tried.add(token);
    }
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

  async #release({ key, delivery }: Input, { token }: Held): Promise<void> {
    const { outbox, definition } = this.#saga;
    const name = namesOf(definition.name, key).held(token);
    // With no schedule, the message has been handled or is on its way to the queue.
    const message = (await outbox.findSchedule(name))?.message;
    if (!message) return;
    try {
      await handleDeferred(delivery, releasedCopy(message));
    } catch {
      // Through the queue, it is retried and parked by itself.
      const again = await outbox.prepare('', delivery.queue, message, { mandatory: true });
      await outbox.store.transaction(function* (transaction) {
        if (yield* step(outbox.cancel(transaction as never, name)))
          yield* step(outbox.add(transaction as never, again));
      });
    }
  }

  async #situationOf(record: InstanceRecord): Promise<Situation> {
    const { codec } = this.#saga;
    const { status } = record;
    const isNewer = record.version > codec.version;
    return { status, isNewer, state: isNewer || status === 'waiting' ? undefined : await codec.read(record) };
  }

  /** An instance that has expired is deleted first, so that its key is free. */
  async #read(key: string): Promise<InstanceRecord> {
    const {
      outbox: { store },
      definition: { name },
    } = this.#saga;
    const table = this.#table;
    const record = await store.read(() => table.find(name, key));
    if (record && !hasExpired(record, store.date())) return record;
    if (record)
      await store.transaction(function* () {
        yield* table.remove(name, record);
      });
    return newRecord(key, Math.floor(store.date()));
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
