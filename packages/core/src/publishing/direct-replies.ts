import type { Channel } from '../connection/channel';
import type { LinkSource } from '../connection/connection';
import { CLOSING_GRACE } from '../connection/link';
import { ignore, settled } from '../support/waiting';
import type { Outgoing } from './outgoing';
import { isRisky } from './suspects';

/** An operator can lower the broker's limit, and a refusal here would go unreported. */
const SURELY_SMALL_ENOUGH = 32 * 1024;

/**
 * A short cut for direct replies. The broker neither stores one nor tells whether it arrived, so a confirm would cost a
 * message each way and say nothing.
 */
export class DirectReplies {
  readonly #source: LinkSource;
  #channel: Channel | undefined;
  #isOpening = false;
  #wasRefused = false;
  #isCongested = false;

  constructor(source: LinkSource) {
    this.#source = source;
  }

  /** False if the reply has to go the ordinary way, which can wait, and can tell why it failed. */
  tryToSend(outgoing: Outgoing): boolean {
    const channel = this.#channel;
    if (!channel?.isOpen) {
      if (!this.#isOpening && !this.#wasRefused) void this.#open().catch(ignore);
      return false;
    }
    if (outgoing.body.length > SURELY_SMALL_ENOUGH) return false;
    if (this.#isCongested || this.#source.problem || isRisky(outgoing, undefined, false)) return false;
    try {
      this.#isCongested = !channel.publish(outgoing.exchange, outgoing.routingKey, outgoing.body, outgoing.properties);
      return true;
    } catch {
      return false;
    }
  }

  /** Resolves once the broker has them all. Closing the connection could overtake them. */
  async flush(): Promise<void> {
    if (this.#channel && !this.#source.problem) await settled(this.#channel.close(), { timeout: CLOSING_GRACE });
  }

  async #open(): Promise<void> {
    this.#isOpening = true;
    try {
      const channel = await this.#source.link?.openChannel();
      channel?.onDrain(() => (this.#isCongested = false));
      this.#isCongested = false;
      this.#channel = channel;
      // From then on they go the ordinary way, which reports the reason.
      channel?.onClose((refusal) => (this.#wasRefused ||= !!refusal));
    } finally {
      this.#isOpening = false;
    }
  }
}
