import { checkArguments, describeContract, is, quote, suggest, toMillis } from '#internal';
import { ConfigError, type Delivery, type Duration, type MessageContract, NonRetryableError } from 'leveret';
import { type Outbox, type OutboxMessage, type Store, SqliteStore } from 'leveret/outbox';
import type { SagaDefinition } from '../define-saga.js';
import type { SagaSendOptions } from '../saga-types.js';
import { types } from 'node:util';

export type TimerTime = { readonly after: Duration } | { readonly at: Date };

const timeSchema = is.object<{ after?: Duration; at?: Date }>(
  { after: is.duration(0, '36600d'), at: is.date },
  {
    rule: ({ after, at }, place) =>
      (after === undefined) === (at === undefined) && place.report('set either after or at.'),
  },
);
const outcomeSchema = is.code(
  'a string of 1 to 200 bytes, with no control character',
  (value) => typeof value === 'string' && /^[^\p{Cc}\p{Cs}]+$/u.test(value) && Buffer.byteLength(value) <= 200,
);

interface Subject {
  readonly outbox: Outbox<Store>;
  readonly definition: SagaDefinition;
  readonly orderingKey: string;
  readonly key: string;
  readonly delivery: Delivery;
}

/** What one run of a handler asks for. Nothing of it has happened yet. */
export class Effects {
  readonly messages: Promise<OutboxMessage>[] = [];
  readonly names: string[] = [];
  /** `null` cancels. */
  readonly timers = new Map<string, TimerTime | null>();
  readonly work: ((transaction: unknown) => unknown)[] = [];
  /** Set if this step ends the instance. */
  outcome: string | undefined;
  readonly #subject: Subject;
  #isOpen = true;

  constructor(subject: Subject) {
    this.#subject = subject;
  }

  /** What the handler gets as `saga`. Its functions need no `this`, so that a handler may take them apart. */
  contextFor(state: unknown, outcome: string | null) {
    const { outbox, key, delivery, orderingKey } = this.#subject;
    const whileRunning = (call: string) => {
      this.#expectOpen(call);
      if (outcome !== null) throw new ConfigError(`${call}: the instance has ended.`);
    };
    return {
      key,
      delivery,
      state,
      ...(outcome !== null && { outcome }),
      publish: (contract: MessageContract, payload: unknown, options?: SagaSendOptions): void => {
        this.#expectOpen('saga.publish()');
        this.#send(outbox.prepare(contract, payload, { ...options, orderingKey }));
        this.names.push(describeContract(contract).name);
      },
      convertAndSend: (
        exchange: string | null,
        routingKey: string | null,
        payload: unknown,
        options?: SagaSendOptions,
      ): void => {
        this.#expectOpen('saga.convertAndSend()');
        this.#send(outbox.prepare(exchange, routingKey, payload, { ...options, orderingKey }));
        this.names.push(routingKey || exchange || 'message');
      },
      onCommit: (work: (transaction: unknown) => unknown): void => {
        this.#expectOpen('saga.onCommit()');
        checkArguments('saga.onCommit()', [is.function, work]);
        // What follows its first await would run outside the transaction, at each attempt.
        if (outbox.store instanceof SqliteStore && types.isAsyncFunction(work))
          throw new NonRetryableError(
            'saga.onCommit(): a transaction on SQLite is synchronous, so the work must not be async.',
          );
        this.work.push(work);
      },
      setTimer: (name: string, time: TimerTime): void => {
        whileRunning('saga.setTimer()');
        checkArguments('saga.setTimer()', [timeSchema, time]);
        this.#changeTimer(
          'saga.setTimer()',
          name,
          'at' in time && time.at
            ? { at: new Date(time.at) }
            : { after: toMillis((time as { after: Duration }).after) },
        );
      },
      cancelTimer: (name: string): void => {
        whileRunning('saga.cancelTimer()');
        this.#changeTimer('saga.cancelTimer()', name, null);
      },
      end: (given = 'ended'): void => {
        whileRunning('saga.end()');
        checkArguments('saga.end()', [outcomeSchema, given]);
        this.outcome = given;
      },
    };
  }

  close(): void {
    this.#isOpen = false;
  }

  #send(message: Promise<OutboxMessage>): void {
    // The commit awaits it, unless the handler throws first.
    message.catch(() => {});
    this.messages.push(message);
  }

  #changeTimer(call: string, name: string, time: TimerTime | null): void {
    const { timers } = this.#subject.definition;
    if (!timers.includes(name))
      throw new ConfigError(`${call}: there is no timer ${quote(String(name))}. ${suggest(String(name), timers)}`);
    this.timers.set(name, time);
  }

  #expectOpen(call: string): void {
    if (!this.#isOpen)
      throw new ConfigError(`${call} was called after its handler had returned. Await the work that calls it.`);
  }
}
