import { Call, checkArguments, is, senders, sendFields, toMillis } from '#internal';
import { ConfigError, type MessagePostProcessor, type RabbitTemplate, type SendOptions } from 'leveret';
import { toText, writeDetails } from './encoding.js';

export interface OutboxSendOptions extends Omit<SendOptions, 'timeout' | 'signal'> {
  /** Messages that share one are sent one at a time, in the order in which they were added. */
  readonly orderingKey?: string;
}

/** A message that is converted and checked, and ready for `outbox.add()`. */
export class OutboxMessage {
  readonly messageId: string;
  readonly #row: readonly unknown[];

  /** @internal */
  constructor(messageId: string, row: readonly unknown[]) {
    this.messageId = messageId;
    this.#row = row;
  }

  /** @internal */
  get row(): readonly unknown[] {
    return this.#row;
  }
}

const { timeout: _timeout, signal: _signal, ...fields } = sendFields;
const optionsSchema = is.object<OutboxSendOptions>({ ...fields, orderingKey: { ...is.shortText, empty: false } });

export async function prepare(
  template: RabbitTemplate,
  exchange: string | null,
  routingKey: string | null,
  payload: unknown,
  options: OutboxSendOptions | MessagePostProcessor,
): Promise<OutboxMessage> {
  const given = typeof options === 'function' ? { postProcessor: options } : options;
  checkArguments('outbox.prepare()', [optionsSchema, given]);
  // Settled here, since the relay's template may have other defaults.
  const { routing } = senders.get(template)!;
  const {
    orderingKey = null,
    mandatory = routing.mandatory,
    delay: duration,
    ...messageOptions
  } = given as OutboxSendOptions;
  const delay = duration === undefined ? undefined : toMillis(duration);
  const call = new Call(
    exchange === null ? routing.exchange : exchange,
    routingKey === null ? routing.routingKey : routingKey,
    0,
    undefined,
  );
  const message = await template.convert(payload, messageOptions);
  // What can never be sent fails now, while the caller can still roll back.
  call.toOutgoing(message, true);
  const { body, properties } = message;
  if (delay && properties.expiration !== undefined) {
    throw new ConfigError('outbox.prepare(): an expiration would cut the delay short. Give only one of the two.');
  }
  const messageId = properties.messageId!;
  return new OutboxMessage(messageId, [
    orderingKey === null ? 'ready' : 'new',
    ...[messageId, call.exchange, call.routingKey, orderingKey].map((text) => text && toText(text)),
    writeDetails({ properties, mandatory, delay }),
    body,
  ]);
}
