import type { Delivery, Duration, InputOf, ListenerDefinition, MessageContract, PayloadOf } from 'leveret';
import type { OutboxSendOptions, OwnTransactionOf, SqliteDatabase, SqlStore } from 'leveret/outbox';
import type { SagaDefinition, SagaLimits } from './define-saga.js';

/** The type of a saga's state. */
export type StateOf<Definition extends SagaDefinition> = PayloadOf<Definition['state']>;

/** Finds the instance that a message belongs to: the name of a property, or a function. It gives a string or a number. */
export type SagaKey<Payload> =
  | (unknown extends Payload
      ? string
      : { [Name in keyof Payload & string]-?: Payload[Name] extends string | number ? Name : never }[keyof Payload &
          string])
  | ((payload: Payload, delivery: Delivery) => string | number);

/** The options of `sagas.add()` and `@Saga`. The default `queue` is the quorum queue `saga.<name>`, and so is the `id`. */
export type SagaListenerOptions = Omit<ListenerDefinition['options'], 'orderBy'> & SagaLimits;

/** The options of a message that a saga sends. */
export type SagaSendOptions = Omit<OutboxSendOptions, 'orderingKey'>;

/** The type of the transaction that `saga.onCommit()` passes to its callback. */
export type SagaTransaction<S> = S extends SqlStore<infer _Transaction> ? OwnTransactionOf<S> : SqliteDatabase;

/** What every handler of a saga can do. All of it takes effect in one transaction, after the handler has returned. */
export interface SagaEffects<Definition extends SagaDefinition = SagaDefinition, Transaction = unknown> {
  /** Type information for the compiler. It has no value at run time. */
  readonly '~saga': Definition;
  /** The key of this instance, as text. */
  readonly key: string;
  /** The message that is being handled. */
  readonly delivery: Delivery;
  /** Sends a message. One instance's messages are sent in order. An invalid payload fails the step. */
  publish<Contract extends MessageContract>(
    contract: Contract,
    payload: InputOf<Contract>,
    options?: SagaSendOptions,
  ): void;
  /** Like `publish()`, for a message that has no contract. */
  convertAndSend(exchange: string | null, routingKey: string | null, payload: unknown, options?: SagaSendOptions): void;
  /** Runs your own database work in the step's transaction. On SQLite, the work must be synchronous. */
  onCommit(work: (transaction: Transaction) => unknown): void;
}

/** What the handler that starts an instance gets. It returns the first state. */
export interface StartingSagaContext<
  Definition extends SagaDefinition = SagaDefinition,
  Transaction = unknown,
> extends SagaEffects<Definition, Transaction> {
  /** Sets a timer, or replaces the one with this name. */
  setTimer(
    name: Definition['timers'][number],
    time: { readonly after: Duration; readonly at?: never } | { readonly at: Date; readonly after?: never },
  ): void;
  /** Cancels a timer, if it is set. */
  cancelTimer(name: Definition['timers'][number]): void;
  /** Ends the instance, and cancels its timers. `outcome` has up to 200 bytes. Default: `ended`. */
  end(outcome?: string): void;
}

/** What a handler of a running instance gets. */
export interface SagaContext<
  Definition extends SagaDefinition = SagaDefinition,
  Transaction = unknown,
> extends StartingSagaContext<Definition, Transaction> {
  /** The instance's state. Change it, or assign a new one. */
  state: StateOf<Definition>;
}

/** What an `afterEnd` handler gets. */
export interface EndedSagaContext<
  Definition extends SagaDefinition = SagaDefinition,
  Transaction = unknown,
> extends SagaEffects<Definition, Transaction> {
  /** The instance's state. Change it, or assign a new one. */
  state: StateOf<Definition>;
  /** What was passed to `end()`. */
  readonly outcome: string;
}
