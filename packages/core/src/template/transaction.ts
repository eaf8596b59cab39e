import type { InputOf, MessageContract } from '../contracts/contract-types';
import type { Message } from '../message/message';
import type { MessagePostProcessor } from '../message/message-post-processor';
import type { Outgoing } from '../publishing/outgoing';
import { publishError } from '../publishing/publish-error';
import { SendBuffer } from '../publishing/send-buffer';
import { handled } from '../support/waiting';
import type { Call } from './call';
import { expectMessage } from './composer';
import type { Sender, SendStrategy } from './sender';
import { type SendOptions, type SendResult, sendSchema } from './template-options';

/**
 * The sends of one transaction. Each send resolves once its message is converted and buffered. No message is sent
 * before the commit.
 */
export interface Transaction {
  /** Converts a payload, and buffers it until the commit. It takes the same arguments as the template's method. */
  convertAndSend(
    exchange: string | null,
    routingKey: string | null,
    payload: unknown,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<SendResult>;
  /** Buffers a Message until the commit. It takes the same arguments as the template's method. */
  send(
    exchange: string | null,
    routingKey: string | null,
    message: Message,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<SendResult>;

  /**
   * Validates a payload against its contract, and buffers it until the commit. It takes the same arguments as the
   * template's method.
   */
  publish<Contract extends MessageContract>(
    contract: Contract,
    payload: InputOf<Contract>,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<SendResult>;
}

/**
 * Gathers what `work` sends, and then commits it. Nothing reaches the broker sooner, so `work` holds no channel and
 * survives a reconnect, and there is nothing to roll back.
 */
export async function transact<T>(
  work: (tx: Transaction) => T | Promise<T>,
  sender: Sender,
  buffer: SendBuffer,
  commit: (messages: Outgoing[]) => Promise<void>,
): Promise<T> {
  const staged: { outgoing: Outgoing; call: Call; message: Message; bytes: number }[] = [];
  const sends: Promise<unknown>[] = [];
  let isOpen = true;
  const strategy: SendStrategy<SendResult> = {
    schema: sendSchema,
    transport(outgoing, call, message) {
      if (!isOpen) throw publishError(call, 'not-sent', 'its transaction has ended. Send before the callback returns');
      const bytes = SendBuffer.sizeOf(outgoing.body, outgoing.properties.headers);
      const full = buffer.reserve(bytes);
      if (full) throw full;
      staged.push({ outgoing, call, message, bytes });
      return Promise.resolve({ messageId: outgoing.properties.messageId! });
    },
  };
  const track = (send: () => Promise<SendResult>) => {
    const sent = (async () => send())();
    if (isOpen) sends.push(handled(sent));
    return sent;
  };
  const tx: Transaction = {
    publish: (...args) => track(() => sender.publish(strategy, ...args)),
    convertAndSend: (...args) => track(() => sender.send(strategy, ...args)),
    send: (exchange, key, message, options) =>
      track(() => sender.send(strategy, exchange, key, expectMessage(message), options)),
  };
  try {
    const result = await work(tx);
    // All or nothing: a send that failed spoils it, awaited or not.
    for (const sent of sends) await sent;
    isOpen = false;
    if (!staged[0]) return result;
    // The work may have continued past a stop.
    sender.expectRunning(staged[0].call);
    await commit(staged.map(({ outgoing }) => outgoing)).catch(sender.noteFailure);
    for (const { call, message } of staged) sender.noteConfirm(call, message);
    return result;
  } finally {
    isOpen = false;
    for (const { bytes } of staged) buffer.release(bytes);
  }
}
