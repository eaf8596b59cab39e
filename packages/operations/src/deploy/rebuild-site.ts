import { HelperQueues, type QueueDeclaration } from '#internal';
import type { ListedBinding, ListedQueue } from '../management.js';
import { NO_DELIVERY_LIMIT } from '../policies/queue-limits.js';
import { bindingsOf, bindingsOnceRebuilt, differences, type Listing } from '../topology/listing.js';
import type { Change } from './steps.js';

/** How far the rebuild of one queue has come. All of that is read from what exists on the broker. */
export class RebuildSite {
  readonly wanted: QueueDeclaration;
  readonly listing: Listing;
  readonly names: ReturnType<typeof HelperQueues.rebuild>;
  /** The old queue, or the new one while it is being filled. It is missing between the two. */
  readonly queue: ListedQueue | undefined;
  readonly holding: ListedQueue | undefined;
  readonly wantedType: string;
  readonly changes: readonly Change[];

  /** The queue is to be rebuilt although it may be as wanted, so that other messages can go in front. */
  readonly isForced: boolean;

  constructor(wanted: QueueDeclaration, listing: Listing, defaultType: string, isForced = false) {
    this.isForced = isForced;
    this.wanted = wanted;
    this.listing = listing;
    this.names = HelperQueues.rebuild(wanted.name);
    this.queue = listing.queue.find(({ name }) => name === wanted.name);
    this.holding = listing.queue.find(({ name }) => name === this.names.holding);
    this.wantedType =
      (wanted.arguments['x-queue-type'] as string | undefined) ??
      (wanted.autoDelete || !wanted.durable ? 'classic' : defaultType);
    const found = this.queue ? differences(wanted, this.queue, this.wantedType) : [];
    this.changes = found.map(({ key, ours = null, theirs = null }) => ({ key, from: theirs, to: ours }));
  }

  get isBegun(): boolean {
    const { entry, exit } = this.names;
    return !!this.holding || this.listing.exchange.some(({ name }) => name === entry || name === exit);
  }

  /**
   * Only the queue that a rebuild has made is bound to its exit. Any other of that name may hold messages that are later
   * than those in the holding queue, so it is emptied and replaced, even if it is as wanted.
   */
  get stage(): 'empty' | 'create' | 'fill' | 'clean up' {
    if (!this.holding) return !this.queue ? 'create' : this.changes.length > 0 || this.isForced ? 'empty' : 'clean up';
    if (!this.queue) return 'create';
    return bindingsOf(this.wanted.name, this.listing.bindings).some(({ source }) => source === this.names.exit)
      ? 'fill'
      : 'empty';
  }

  /** Those that it carries over. */
  get bindings(): ListedBinding[] {
    return bindingsOnceRebuilt(this.wanted.name, this.listing).filter((each) => this.isCarried(each));
  }

  isCarried({ source }: ListedBinding): boolean {
    return source !== this.names.entry && source !== this.names.exit;
  }

  /**
   * As safe as the queue that the messages come from. If a policy limits it, it refuses a message rather than drop one.
   * With `deadLetter`, what expires in it goes where it would have gone.
   */
  holdingDeclaration(deadLetter: Readonly<Record<string, unknown>> = {}): QueueDeclaration {
    const isQuorum = (this.holding ?? this.queue)?.type === 'quorum';
    const own = isQuorum
      ? { 'x-queue-type': 'quorum', 'x-delivery-limit': NO_DELIVERY_LIMIT }
      : { 'x-queue-type': 'classic' };
    const lasting = { durable: true, exclusive: false, autoDelete: false };
    const table = { ...own, 'x-overflow': 'reject-publish', ...deadLetter };
    return { ...lasting, owner: 'the rebuild', mode: 'if-missing', name: this.names.holding, arguments: table };
  }
}
