import type { Channel } from '../connection/channel';
import { check } from '../support/check';
import { copyData } from '../support/copy-data';
import { ConfigError } from '../support/errors';
import { OptionPath } from '../support/option-path';
import { is, type Schema } from '../support/schema';
import { quote } from '../support/text';
import {
  bindingDeclarations,
  type Declarations,
  exchangeDeclarations,
  isStream,
  liveAndRetired,
  queueDeclarations,
} from './declarations';
import { explainRefusal } from './declare';
import { isMissing } from './lookups';
import {
  type BindingDefinition,
  bindingFields,
  checkBinding,
  type ExchangeDefinition,
  exchangeSchema,
  type QueueDefinition,
  queueSchema,
} from './definitions';
import { ignoredFilters } from './mistakes';
import { Registry } from './registry';
import type { Topology } from './topology';

/** A binding together with its destination, which is a queue or an exchange. */
export type Binding = BindingDefinition & ({ readonly queue: string } | { readonly destinationExchange: string });

/** The broker's message and consumer counts for a queue. */
export interface QueueInfo {
  /** The number of messages that wait for a consumer. AMQP does not report how many are unacknowledged. */
  readonly ready: number;
  /** The number of consumers, across all processes. */
  readonly consumers: number;
}

type LooseBinding = BindingDefinition & { readonly queue?: string; readonly destinationExchange?: string };

const bindingSchema = is.object<LooseBinding>(
  { ...bindingFields, queue: is.name, destinationExchange: is.name },
  {
    required: ['exchange'],
    rule(binding, place) {
      checkBinding(binding, place);
      if ((binding.queue === undefined) === (binding.destinationExchange === undefined)) {
        place.report('set either queue or destinationExchange.');
      }
    },
  },
);

/** @internal */
export interface AdminContext {
  readonly topology: Topology;
  /** Connects if nobody has yet, and rejects once the application is stopped. */
  readonly connect: () => Promise<void>;
  readonly isConsumed: (queue: string) => boolean;
  /** The names of the partitions that this application's running listeners have of a queue. */
  readonly partitionsOf: (queue: string) => readonly string[];
}

/**
 * Changes and inspects the topology at run time. Whatever you declare here is restored after a reconnect, until you
 * delete it here. While the broker is unreachable, a call waits for up to 30 seconds.
 */
export class RabbitAdmin {
  readonly #context: AdminContext;

  /** @internal */
  constructor(context: AdminContext) {
    this.#context = context;
  }

  /** Declares an exchange with its bindings, and restores them after a reconnect. */
  async declareExchange(definition: ExchangeDefinition): Promise<void> {
    const declarations = accept('declareExchange', exchangeSchema, definition, (checked, place) =>
      exchangeDeclarations(checked, place, 'declare'),
    );
    await this.#add(declarations);
  }

  /**
   * Declares a queue with its bindings, and restores them after a reconnect. Resolves to the queue's name, which is
   * generated if the definition has none.
   */
  async declareQueue(definition: QueueDefinition = {}): Promise<string> {
    const {
      queues: [queue],
      bindings,
      retired,
    } = accept('declareQueue', queueSchema, definition, (checked, place) =>
      queueDeclarations(checked, place, 'declare'),
    );

    // The caller holds on to the name, so it must survive a reconnect.
    await this.#add({ queues: [{ ...queue, anonymous: false }], bindings, retired });
    return queue.name;
  }

  /** Adds a binding, and restores it after a reconnect. */
  async bind(binding: Binding): Promise<void> {
    const declarations = liveAndRetired(toBindings('bind', binding));
    const topology = await this.#topology();
    for (const each of [...declarations.bindings, ...declarations.retired]) {
      // The watch must not undo it while the broker is being told.
      if (each.definition?.retired ? topology.registry.hasBinding(each) : topology.registry.isRetired(each))
        await topology.forget(each);
    }
    await this.#add(declarations);
  }

  /** Removes a binding, which is then no longer restored. */
  async unbind(binding: Binding): Promise<void> {
    for (const each of toBindings('unbind', binding)) {
      await (await this.#topology()).forget(each);
      await this.#call('unbind', each.destination, (channel) => channel.unbind(each));
    }
  }

  /** Removes the ready messages from a queue, and resolves to the number removed. */
  async purgeQueue(name: string): Promise<number> {
    // The broker would close the whole connection.
    if (isStream(this.#context.topology.registry.queues.get(name)))
      throw new ConfigError(
        `admin.purgeQueue(): ${quote(name)} is a stream, which cannot be purged. Delete it instead.`,
      );
    let purged = 0;
    for (const queue of [name, ...this.#context.partitionsOf(name)])
      purged += (await this.#call('purgeQueue', queue, (channel) => channel.purgeQueue(queue))).messageCount;
    return purged;
  }

  /**
   * Deletes a queue with its messages. If a running listener of this application consumes the queue, the listener
   * declares it again, empty.
   */
  async deleteQueue(name: string): Promise<void> {
    await this.#call('deleteQueue', name, (channel) => {
      if (!this.#context.isConsumed(name)) this.#context.topology.registry.removeQueue(name);
      return channel.deleteQueue(name);
    });
  }

  /** Deletes an exchange with its bindings, which are then no longer restored. */
  async deleteExchange(name: string): Promise<void> {
    await this.#call('deleteExchange', name, (channel) => {
      this.#context.topology.registry.removeExchange(name);
      return channel.deleteExchange(name);
    });
  }

  /**
   * Resolves to a queue's message and consumer counts, or to `undefined` if the queue does not exist. If a running listener of
   * this application has partitions of the queue, `ready` includes their messages.
   */
  async queueInfo(name: string): Promise<QueueInfo | undefined> {
    const info = await this.#infoOf(name);
    let ready = info?.ready ?? 0;
    for (const partition of this.#context.partitionsOf(name)) ready += (await this.#infoOf(partition))?.ready ?? 0;
    return info && { ...info, ready };
  }

  #infoOf(name: string): Promise<QueueInfo | undefined> {
    return this.#call('queueInfo', name, async (channel) => {
      try {
        const { messageCount, consumerCount } = await channel.checkQueue(name);
        return { ready: messageCount, consumers: consumerCount };
      } catch (error) {
        if (isMissing(error)) return undefined;
        throw error;
      }
    });
  }

  /**
   * Returns the definition that this application declares a queue with, without the bindings. Returns `undefined` if
   * this application does not declare the queue. It does not contact the broker.
   */
  queueDefinition(name: string): Omit<QueueDefinition, 'bindings'> | undefined {
    const queue = this.#context.topology.registry.queues.get(name);
    if (!queue) return undefined;
    const { durable, exclusive, autoDelete, definition = { arguments: queue.arguments } } = queue;
    const { bindings: _bindings, ...rest } = definition as QueueDefinition;
    return { ...copyData(rest), name, durable, exclusive, autoDelete };
  }

  async #add(declarations: Declarations): Promise<void> {
    const topology = await this.#topology();
    const { queues = [], bindings = [] } = declarations;
    const whole = new Registry().add(topology.registry.all()).add(declarations);
    const problems = [...whole.deadLetterLoops(queues), ...ignoredFilters(bindings, whole)];
    if (problems.length > 0) throw new ConfigError(problems);
    await topology.add(declarations);
  }

  async #call<T>(method: string, name: string, use: (channel: Channel) => Promise<T>): Promise<T> {
    // To the broker, the empty name means the queue that was last declared on the channel.
    accept(method, is.name, name, () => name);
    const topology = await this.#topology();
    try {
      return await topology.withLink((link) => link.borrow(use));
    } catch (error) {
      throw explainRefusal(error, `admin.${method}() failed for ${quote(name)}`);
    }
  }

  async #topology(): Promise<Topology> {
    await this.#context.connect();
    return this.#context.topology;
  }
}

function toBindings(method: string, binding: LooseBinding) {
  return accept(method, bindingSchema, binding, ({ queue, destinationExchange }, place) =>
    bindingDeclarations(
      binding,
      queue === undefined ? 'exchange' : 'queue',
      queue ?? destinationExchange!,
      place,
      'declare',
    ),
  );
}

function accept<T, R>(method: string, schema: Schema, argument: T, translate: (checked: T, place: OptionPath) => R): R {
  const place = new OptionPath(`admin.${method}()`);
  const checked = check(schema, argument, place);
  place.throwIfWrong();
  const result = translate(checked!, place);
  place.throwIfWrong();
  return result;
}
