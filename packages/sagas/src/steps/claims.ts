import type { Delivery } from 'leveret';
import { type Details, newToken } from '../instances/record.js';
import { heldTokenOf } from './own-messages.js';

const LOSSES_BEFORE_CLAIM = 3;
const SPARE_TIME = 1000;
/** The messages that were lost with their channel never come to an end here. */
const MAX_REMEMBERED = 10_000;

/** Keeps a slow step from losing to quick ones for ever. After a few losses it claims its instance, and the others wait. */
export class Claims {
  readonly #process = newToken();
  readonly #losses = new Map<string, { readonly count: number; readonly took: number }>();

  /** Whether another message has the instance for now. */
  keepsOut(delivery: Delivery, { claim }: Details, now: number): boolean {
    return !!claim && now < claim.until && claim.holder !== this.#holderOf(delivery);
  }

  /** The claim that this message should make before it runs again, if any. */
  due(delivery: Delivery, now: number): Details['claim'] {
    const holder = this.#holderOf(delivery);
    const { count = 0, took = 0 } = this.#losses.get(holder) ?? {};
    return count >= LOSSES_BEFORE_CLAIM ? { holder, until: Math.ceil(now + 2 * took + SPARE_TIME) } : undefined;
  }

  noteLoss(delivery: Delivery, took: number): void {
    const holder = this.#holderOf(delivery);
    const earlier = this.#losses.get(holder) ?? { count: 0, took };
    if (this.#losses.size >= MAX_REMEMBERED) this.#losses.clear();
    this.#losses.set(holder, { count: earlier.count + 1, took: Math.max(took, earlier.took) });
  }

  forget(delivery: Delivery): void {
    if (this.#losses.size > 0) this.#losses.delete(this.#holderOf(delivery));
  }

  #holderOf(delivery: Delivery): string {
    // The members of a producer batch share a delivery tag.
    const { partition, deliveryTag, message } = delivery;
    return [this.#process, partition, deliveryTag, message.properties.messageId, heldTokenOf(delivery)].join();
  }
}
