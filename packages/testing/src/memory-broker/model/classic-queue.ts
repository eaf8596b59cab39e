import { type Consumer, priorityOf } from './queue.js';
import { Refusal } from './refusal.js';
import type { StoredMessage } from './stored-message.js';
import { type Entry, type Return, WorkQueue } from './work-queue.js';

export class ClassicQueue extends WorkQueue {
  readonly type = 'classic';
  #active: Consumer | undefined;
  #arriving: Entry | undefined;

  /** Only a classic queue knows exclusive consumers. */
  override addConsumer(consumer: Consumer): void {
    const isShared = this.consumers.length > 0 || this.declared.arguments['x-single-active-consumer'];
    if (consumer.exclusive ? isShared : this.consumers[0]?.exclusive)
      throw new Refusal('ACCESS_REFUSED', `${this.subject} in exclusive use`);
    super.addConsumer(consumer);
  }

  /** Messages that have come back count towards the length limit before any consumer is served. */
  override flow(arrived?: Entry): void {
    if (!arrived) this.dropExcess();
    this.#arriving = arrived;
    super.flow(arrived);
    this.#arriving = undefined;
  }

  /** The broker cannot know what it had delivered before it stopped, so it marks every message as redelivered. */
  override restart(): void {
    this.keepOnly(({ message }) => message.properties.deliveryMode === 2);
    for (const entry of this.lanes.flat()) entry.returns++;
  }

  protected rankOf({ properties }: StoredMessage): number {
    return Math.min(properties.priority ?? 0, this.setting('max-priority') ?? 0);
  }

  protected get dropsHead(): boolean {
    return !this.setting<string>('overflow')?.startsWith('reject-publish');
  }

  protected refuses(message: StoredMessage): boolean {
    if (this.dropsHead || !this.exceedsLimit(1, message.body.length)) return false;
    if (this.setting<string>('overflow') === 'reject-publish-dlx')
      this.deadLetter({ message, failures: message.failures ?? 0 }, 'maxlen');
    return true;
  }

  /** To its old place. */
  protected putBack(entry: Entry, how: Return): void {
    entry.returns++;
    if (how === 'lost' && this.host.version === '4.3') entry.failures++;
    this.insert(entry, this.rankOf(entry.message), (other) => other.sequence > entry.sequence);
  }

  /** On RabbitMQ 4.3, so is a message that has failed in another queue, unless it goes straight to a consumer. */
  protected override isRedelivered(entry: Entry): boolean {
    return entry.returns > 0 || (this.host.version === '4.3' && entry.failures > 0 && entry !== this.#arriving);
  }

  /** It notices that a consumer is full only at that consumer's next turn. */
  protected keepsPlace(): boolean {
    return true;
  }

  /** Priorities count only when the active consumer has gone. */
  protected activeConsumer(): Consumer | undefined {
    if (!this.consumers.includes(this.#active!))
      [this.#active] = this.consumers.toSorted((a, b) => priorityOf(b) - priorityOf(a));
    return this.#active;
  }
}
