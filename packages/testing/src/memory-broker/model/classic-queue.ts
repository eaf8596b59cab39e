import type { Consumer } from './queue.js';
import type { StoredMessage } from './stored-message.js';
import { type Entry, WorkQueue } from './work-queue.js';

export class ClassicQueue extends WorkQueue {
  readonly type = 'classic';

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
    if (this.setting<string>('overflow') === 'reject-publish-dlx') this.deadLetter(message, 'maxlen');
    return true;
  }

  /** To its old place. */
  protected putBack(entry: Entry): void {
    entry.returns++;
    this.insert(entry, this.rankOf(entry.message), (other) => other.sequence > entry.sequence);
  }

  protected activeConsumer(): Consumer | undefined {
    return this.consumers[0];
  }
}
