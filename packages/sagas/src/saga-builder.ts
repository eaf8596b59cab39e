import { checkArguments, is, quote } from '#internal';
import { ConfigError, forPlugin, type InputOf, type MessageContract, type PayloadOf } from 'leveret';
import type { SagaDefinition } from './define-saga.js';
import { optionsSchemaOf, type Registration } from './routes.js';
import type {
  EndedSagaContext,
  SagaContext,
  SagaKey,
  SagaListenerOptions,
  StartingSagaContext,
  StateOf,
} from './saga-types.js';

export const PLUGIN = 'sagas';

/** Adds handlers to a saga. `sagas.add()` returns one. */
export interface SagaBuilder<Definition extends SagaDefinition, Transaction = unknown> {
  /** Starts an instance with this message. The handler returns the first state. */
  start<Contract extends MessageContract>(
    contract: Contract,
    options: { readonly key: SagaKey<PayloadOf<Contract>> },
    handler: (
      payload: PayloadOf<Contract>,
      saga: StartingSagaContext<Definition, Transaction>,
    ) => InputOf<Definition['state']> | Promise<InputOf<Definition['state']>>,
  ): this;
  /**
   * Handles this message while the instance runs. The message is held while `when` is false. Of several handlers for one
   * contract, the first whose `when` is true gets it.
   */
  on<Contract extends MessageContract>(
    contract: Contract,
    options: { readonly key: SagaKey<PayloadOf<Contract>>; readonly when?: (state: StateOf<Definition>) => boolean },
    handler: (payload: PayloadOf<Contract>, saga: SagaContext<Definition, Transaction>) => void | Promise<void>,
  ): this;
  /** Handles a timer when it is due. */
  timer(
    name: Definition['timers'][number],
    handler: (saga: SagaContext<Definition, Transaction>) => void | Promise<void>,
  ): this;
  /** Handles this message after the instance has ended. */
  afterEnd<Contract extends MessageContract>(
    contract: Contract,
    options: { readonly key: SagaKey<PayloadOf<Contract>> },
    handler: (payload: PayloadOf<Contract>, saga: EndedSagaContext<Definition, Transaction>) => void | Promise<void>,
  ): this;
}

/** A saga with its handlers, from a builder or from a decorated class. */
export interface SagaSource {
  readonly definition: SagaDefinition;
  readonly options: SagaListenerOptions;
  readonly registrations: readonly Registration[];
}

const contractSchema = is.code(
  'a contract created by defineMessage()',
  (value) => typeof value === 'object' && value !== null && Symbol.for('leveret.contract') in value,
);

/** Throws a ConfigError if an argument is wrong. For a timer, `subject` is its name. */
export function registrationOf(
  call: string,
  kind: Registration['kind'],
  subject: unknown,
  options: unknown,
  handle: unknown,
): Registration {
  if (kind === 'timer') checkArguments(call, [is.text, subject], [is.function, handle]);
  else checkArguments(call, [contractSchema, subject], [optionsSchemaOf(kind), options], [is.function, handle]);
  return {
    ...(options as object),
    kind,
    [kind === 'timer' ? 'timer' : 'contract']: subject,
    handle,
  } as unknown as Registration;
}

/** The service behind a builder. The application reads it when it connects, and it takes no handler after that. */
export class AddedSaga {
  static {
    forPlugin(PLUGIN, undefined)(AddedSaga);
  }

  readonly #source: SagaSource & { readonly registrations: Registration[] };
  #isRead = false;

  constructor(definition: SagaDefinition, options: SagaListenerOptions) {
    this.#source = { definition, options, registrations: [] };
  }

  start(contract: unknown, options: unknown, handler: unknown): this {
    return this.#add('start', contract, options, handler);
  }

  on(contract: unknown, options: unknown, handler: unknown): this {
    return this.#add('on', contract, options, handler);
  }

  timer(name: unknown, handler: unknown): this {
    return this.#add('timer', name, undefined, handler);
  }

  afterEnd(contract: unknown, options: unknown, handler: unknown): this {
    return this.#add('afterEnd', contract, options, handler);
  }

  read(): SagaSource {
    this.#isRead = true;
    return this.#source;
  }

  #add(kind: Registration['kind'], subject: unknown, options: unknown, handler: unknown): this {
    const call = `${kind}() of the saga ${quote(this.#source.definition.name)}`;
    if (this.#isRead)
      throw new ConfigError(`${call} was called after the application had connected. Add every handler before that.`);
    this.#source.registrations.push(registrationOf(call, kind, subject, options, handler));
    return this;
  }
}
