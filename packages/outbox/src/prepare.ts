import { checkArguments, is, messageSchema, type Schema, senders, toMillis } from '#internal';
import {
  ConfigError,
  type MessageContract,
  type MessagePostProcessor,
  type PayloadType,
  type RabbitTemplate,
  type SendOptions,
} from 'leveret';
import { toText, writeDetails } from './encoding.js';
import type { StoredMessage } from './sql/statements.js';

/** The options of a message that goes through the outbox. */
export interface OutboxSendOptions extends Omit<SendOptions, 'timeout' | 'signal' | 'batch'> {
  /** Messages with the same key are sent one at a time, in the order in which they were added. Default: none. */
  readonly orderingKey?: string;
}

/** A message that has been converted and checked. Pass it to `outbox.add()` or `outbox.schedule()`. */
export class OutboxMessage {
  /** The id that the message will be sent with. */
  readonly messageId: string;
  readonly #row: StoredMessage;
  #isUsed = false;

  /** @internal */
  constructor(messageId: string, row: StoredMessage) {
    this.messageId = messageId;
    this.#row = row;
  }

  /** @internal */
  get row(): StoredMessage {
    return this.#row;
  }

  /** @internal Whether it has been added or scheduled. */
  get isUsed(): boolean {
    return this.#isUsed;
  }

  /** @internal */
  use(): StoredMessage {
    this.#isUsed = true;
    return this.#row;
  }
}

/** @internal */
export const outboxMessageSchema: Schema = is.code(
  'the awaited result of outbox.prepare()',
  (value) => value instanceof OutboxMessage,
);

const optionsSchema = is.object<Record<string, unknown>>({
  ...messageSchema.fields,
  mandatory: is.boolean,
  delay: is.duration(0, '366d'),
  orderingKey: { ...is.shortText, empty: false },
});

type Options = OutboxSendOptions | MessagePostProcessor;

export async function prepareContract(
  template: RabbitTemplate,
  contract: MessageContract,
  payload: unknown,
  given: Options = {},
): Promise<OutboxMessage> {
  const { exchange, routingKey, options } = senders.get(template)!.resolve<OutboxSendOptions>(contract, payload, given);
  return prepare(template, exchange, routingKey, payload, options, contract.type);
}

export async function prepare(
  template: RabbitTemplate,
  exchange: string | null,
  routingKey: string | null,
  payload: unknown,
  options: Options = {},
  type?: PayloadType,
): Promise<OutboxMessage> {
  const given = typeof options === 'function' ? { postProcessor: options } : options;
  checkArguments('outbox.prepare()', [optionsSchema, given]);
  // Settled here, since the relay's template may have other defaults.
  const sender = senders.get(template)!;
  const {
    orderingKey = null,
    mandatory = sender.routing.mandatory,
    delay: duration,
    ...messageOptions
  } = given as OutboxSendOptions;
  const delay = duration === undefined ? undefined : toMillis(duration);
  const message = await sender.composer.compose(payload, messageOptions, { type });
  // What can never be sent fails now, while the caller can still roll back.
  const address = sender.addressOf(exchange, routingKey, message);
  const { body, properties } = message;
  if (delay && properties.expiration !== undefined) {
    throw new ConfigError('outbox.prepare(): an expiration would cut the delay short. Set only one of the two.');
  }
  sender.events.emit('prepared', { exchange: address.exchange, routingKey: address.routingKey, message });
  const messageId = properties.messageId!;
  const { virtualHost } = sender;
  return new OutboxMessage(messageId, {
    messageId: toText(messageId),
    exchange: toText(address.exchange),
    routingKey: toText(address.routingKey),
    orderingKey: orderingKey && toText(orderingKey),
    properties: writeDetails({
      virtualHost: virtualHost && encodeURIComponent(virtualHost),
      properties,
      mandatory,
      delay,
    }),
    body,
  });
}
