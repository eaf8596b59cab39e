import type { LockAddress } from '../../coordination/lock';
import { dueDeclarations, RetryNames, retryDeclarations, returnDeclarations } from '../../delay/retry-queues';
import { KEEPING_ARGUMENTS, REFUSES_WHEN_FULL } from '../../delay/waiting-queues';
import { formatDuration, LONGEST_TIMER, MINUTE } from '../../support/duration';
import type { OptionPath } from '../../support/option-path';
import { quote } from '../../support/text';
import { type Declarations, deadLetterOf, type Owned, type QueueDeclaration } from '../../topology/declarations';
import type { Registry } from '../../topology/registry';
import type { ListenerTuning } from '../options/listener-options';
import type { ListenerSettings } from '../options/listener-settings';
import type { RetryPolicy } from '../options/retry-policy';
import type { StreamOptions } from '../options/stream-options';

import { DeliveryLimit } from './delivery-limit';
import { crashLogDeclarations, crashLogOf, limitDeclarations, lockDeclarations, lockOf } from './helper-names';
import { type StrayCheck, strayCheckOf } from './strays';

const DEFAULT_CONSUMER_TIMEOUT = 30 * MINUTE;

export function parkingQueueOf(queue: string): string {
  return `${queue}.dlq`;
}

/** How one listener deals with failures on one of its queues, given what is known of that queue. */
export class QueuePlan {
  readonly #queue: { readonly name: string };
  readonly #settings: ListenerSettings;
  readonly #registry: Registry;
  readonly #mode: Owned['mode'];
  /** Missing for a queue that someone else declares. */
  readonly declaration: QueueDeclaration | undefined;
  readonly isTemporary: boolean;
  readonly retriesLocally: boolean;
  /** Whether the configuration shows that the order of its messages matters. */
  readonly keepsOrder: boolean;
  /** False for one that may be a quorum queue. */
  readonly isClassic: boolean;
  /** Each has a waiting queue of its own. */
  readonly brokerWaits: readonly number[];
  readonly recoverer: NonNullable<ListenerTuning['recoverer']>;
  readonly deadLetter: ReturnType<typeof deadLetterOf>;
  readonly deliveryLimit: DeliveryLimit;
  readonly acknowledgeMode: ListenerSettings['acknowledgeMode'];
  readonly propagation: ListenerSettings['propagation'];
  readonly whyStray: StrayCheck | undefined;
  /** There if it is a stream. */
  readonly stream: StreamOptions | undefined;
  /** For a named reader of a stream: the plan of its own queue, which takes the messages that are replayed. */
  readonly replay: QueuePlan | undefined;

  /** There if the queue is partitioned: into how many. */
  readonly partitions: number | undefined;
  /** There if this is the plan of one partition. */
  readonly partition: number | undefined;

  constructor(queue: { readonly name: string }, settings: ListenerSettings, registry: Registry, mode: Owned['mode']) {
    this.#queue = queue;
    this.#settings = settings;
    this.#registry = registry;
    this.#mode = mode;
    const declaration = (this.declaration = registry.queues.get(queue.name));
    this.isTemporary = !!(declaration?.exclusive || declaration?.autoDelete);
    const { orderBy, retry, concurrency } = settings;
    this.isClassic = this.isTemporary || declaration?.arguments['x-queue-type'] === 'classic';
    this.keepsOrder = !!orderBy || this.isSingleActive || (retry.mode === 'local' && concurrency === 1);
    this.retriesLocally = retry.mode ? retry.mode === 'local' : this.keepsOrder || this.isTemporary;
    this.brokerWaits = this.retriesLocally ? [] : settings.retry.waits;
    this.deadLetter = deadLetterOf(declaration);
    this.recoverer = settings.recoverer ?? (this.deadLetter ? 'dead-letter' : 'park');
    const known = declaration?.arguments ?? (queue.name.endsWith(parkingQueueOf('')) ? KEEPING_ARGUMENTS : undefined);
    this.deliveryLimit = new DeliveryLimit(
      this.isClassic || settings.stream ? -1 : known?.['x-delivery-limit'],
      !!this.deadLetter,
    );
    this.acknowledgeMode = settings.acknowledgeMode;
    this.propagation = settings.propagation;
    this.whyStray = this.isTemporary ? undefined : strayCheckOf(queue.name, settings, registry);
  }

  get name(): string {
    return this.#queue.name;
  }

  /** The queue for which its messages are parked, and to which they are replayed. */
  get home(): string {
    return this.name;
  }

  /** Whether its messages come from a stream, be it through a replay. */
  get isOfStream(): boolean {
    return !!(this.stream ?? this.#settings.stream);
  }

  get parkingName(): string {
    return parkingQueueOf(this.home);
  }

  get retry(): RetryPolicy {
    return this.#settings.retry;
  }

  get isSingleActive(): boolean {
    return !!this.declaration?.arguments['x-single-active-consumer'];
  }

  /** Whether each message must be done before the next one starts. */
  get keepsTotalOrder(): boolean {
    return this.keepsOrder && !this.#settings.orderBy && this.#settings.concurrency === 1;
  }

  /** There if only the process that holds this lock may consume. The broker elects a single active consumer by itself. */
  get lock(): LockAddress | undefined {
    const { orderBy, orderScope, stream } = this.#settings;
    if (!orderBy || orderScope === 'process' || stream || this.isTemporary || this.isSingleActive) return undefined;
    return { queue: lockOf(this.name), exchange: lockOf(this.name), key: '' };
  }

  /** There if the listener looks for a message that crashes the process. It is declared on first use. */
  get crashLog(): Declarations | undefined {
    const name = crashLogOf(this.home);
    // Reading a user's queue of that name would take its messages.
    const isFree = !this.#registry.queues.get(name)?.definition && Buffer.byteLength(name) <= 255;
    return isFree && !this.isTemporary && this.acknowledgeMode !== 'none'
      ? crashLogDeclarations(this.home, this.#owned)
      : undefined;
  }

  /** Whether the queue might expire or delete itself without one. */
  get needsConsumer(): boolean {
    const { declaration } = this;
    // Under no-ack, a consumer would move the whole queue into this process, which a mere doubt does not justify.
    if (!declaration) return this.#settings.acknowledgeMode !== 'none';
    return declaration.autoDelete || declaration.arguments['x-expires'] !== undefined;
  }

  /**
   * The prefetch of whatever moves its messages elsewhere: enough to fill a round trip to the broker. It is no less than
   * the listener's own, since a smaller one could reorder a quorum queue.
   */
  get prefetchToMove(): number {
    const { prefetch } = this.#settings;
    return Math.max(prefetch, Math.min(8 * Math.max(prefetch, 32), 1000));
  }

  /** As far as the declaration says. */
  get consumerTimeout(): number {
    const declared = this.declaration?.arguments['x-consumer-timeout'];
    return typeof declared === 'number' && declared > 0 ? declared : DEFAULT_CONSUMER_TIMEOUT;
  }

  /** How long a message can be held before the consumer timeout is near. */
  get longestHold(): number {
    return Math.round((this.consumerTimeout * 5) / 6);
  }

  /** Whether cancelling the consumer might let another start on the next message, or reorder those that are on their way. */
  get cancelBreaksOrder(): boolean {
    return !this.declaration || this.keepsOrder;
  }

  /** A second queue to consume, in which the retries fall due. Only a queue that refuses messages when full needs one. */
  get dueQueue(): string | undefined {
    const { length, bytes, refuses } = this.#capacity;
    const canFill = refuses && Math.min(length, bytes) < Infinity;
    const isPossible = this.#mode === 'declare' && !this.isTemporary && !this.isSingleActive;
    return canFill && isPossible && this.brokerWaits.length > 0 ? RetryNames.due(this.name) : undefined;
  }

  /** There if it drops its oldest messages when it is full, as far as the declaration says. */
  get dropsAbove(): { readonly length: number; readonly bytes: number } | undefined {
    const { length, bytes, refuses } = this.#capacity;
    return !refuses && Math.min(length, bytes) < Infinity ? { length, bytes } : undefined;
  }

  get #capacity() {
    const given = this.declaration?.arguments ?? {};
    return {
      length: Number(given['x-max-length'] ?? Infinity),
      bytes: Number(given['x-max-length-bytes'] ?? Infinity),
      refuses: String(given['x-overflow']).startsWith('reject-publish'),
    };
  }

  check(place: OptionPath): void {
    const queue = `the queue ${quote(this.name)}`;
    if (this.recoverer === 'dead-letter' && !this.deadLetter) {
      place
        .at('recoverer')
        .report(
          `${queue} declares no deadLetter. Declare one, or use "reject" for a dead-letter exchange set by policy.`,
        );
    }
    if (this.declaration?.anonymous && this.retry.mode === 'broker') {
      place
        .at('retry')
        .report('waiting queues would outlive a queue that has no name. Name it, or use the mode "local".');
    }
    this.checkLocalWaits(place, 'Use the mode "broker".');
    const taken = this.lock && this.#registry.queues.get(this.lock.queue);
    if (taken?.definition)
      place
        .at('orderBy')
        .report(`it needs a helper queue named ${quote(taken.name)}, which ${taken.owner} defines. Rename that queue.`);
    const helpers = [
      ...(this.parks ? [this.parkingName] : []),
      ...(this.lock ? [this.lock.queue] : []),
      ...this.brokerWaits.flatMap((wait) => [RetryNames.exit(this.name), RetryNames.waiting(this.name, wait)]),
    ];
    if (helpers.some((name) => Buffer.byteLength(name) > 255)) {
      place
        .at('queue')
        .report(`the name of ${queue} leaves no room for ".dlq" and ".retry" within 255 bytes. Shorten it.`);
    }
  }

  protected checkLocalWaits(place: OptionPath, advice: string): void {
    if (this.retriesLocally && this.retry.waits.some((wait) => wait > LONGEST_TIMER))
      place.at('retry').report(`a local retry delay can be ${formatDuration(LONGEST_TIMER)} at most. ${advice}`);
  }

  /** What works, and may well not do what the user expects. */
  get warnings(): string[] {
    const { retry, acknowledgeMode, circuitBreaker } = this.#settings;
    const warnings = [];
    if (this.retriesLocally && acknowledgeMode !== 'none' && retry.waitsLongerThan(this.longestHold)) {
      warnings.push(
        `its retries hold a message of ${quote(this.name)} in the process for over ${formatDuration(this.longestHold)}. ` +
          `After ${formatDuration(this.consumerTimeout)}, unless that was changed, the broker requeues it and cuts the ` +
          'delay short. Shorten the delays, use the mode "broker", or raise consumer_timeout on the broker.',
      );
    }
    if (circuitBreaker && !circuitBreaker.check && this.keepsTotalOrder) {
      warnings.push(
        `it handles ${quote(this.name)} strictly in order, so no other message can show whether a failure is an outage. ` +
          'While its first message keeps failing, the listener is down. Set circuitBreaker.check, or use orderBy.',
      );
    }
    return warnings;
  }

  /** The helpers that must be there before the first message. */
  get atStart(): Declarations[] {
    // Those that we may declare can wait for their first use.
    const waits = this.#mode === 'check' ? this.brokerWaits.map((wait) => this.retryAfter(wait)) : [];
    const due = this.dueQueue ? [dueDeclarations(this.name, this.#owned)] : [];
    return [this.parking, this.readerHelpers, this.sharedLimit, ...waits, ...due];
  }

  get partitionHelpers(): Declarations {
    return {};
  }

  get sharedLimit(): Declarations {
    return limitDeclarations(this.#settings.rateLimit ?? {}, this.#owned);
  }

  /** Its lock, and what else a named reader of a stream needs beside its parking queue. */
  get readerHelpers(): Declarations {
    return this.lock ? lockDeclarations(this.name, this.#owned) : {};
  }

  get parking(): Declarations {
    return this.parks ? { queues: [this.parkingQueue] } : {};
  }

  /** Even a listener that rejects needs one, if its messages come straight back. */
  get parkingQueue(): QueueDeclaration {
    const name = this.parkingName;
    const own = this.#registry.queues.get(name);
    if (own) return own;
    const type = this.declaration ? this.declaration.arguments['x-queue-type'] : 'quorum';
    const lasting = { name, isHelper: true, durable: true, exclusive: false, autoDelete: false };
    return {
      ...lasting,
      owner: this.#settings.owner,
      mode: this.#mode === 'check' ? 'check' : 'if-missing',
      // Of someone else's queue the type is unknown, and quorum cannot be less safe.
      arguments: { ...(type === 'quorum' ? KEEPING_ARGUMENTS : { 'x-queue-type': 'classic' }), ...REFUSES_WHEN_FULL },
      // With no type, both queues take the virtual host's default. If that is classic, the broker refuses this argument.
      ...(type === undefined && {
        preferredArguments: { 'x-delivery-limit': KEEPING_ARGUMENTS['x-delivery-limit'], ...REFUSES_WHEN_FULL },
      }),
    };
  }

  /** The way into the parking queue for a user who may not write to the default exchange. */
  get parkingEntry(): Declarations {
    const name = this.parkingName;
    const owned = { ...this.#owned, mode: this.#mode === 'check' ? 'check' : 'if-missing' } as const;
    return {
      exchanges: [{ ...owned, name, type: 'direct', durable: true, autoDelete: false, internal: false, arguments: {} }],
      bindings: [{ ...owned, source: name, target: 'queue', destination: name, key: name, arguments: {} }],
    };
  }

  retryAfter(wait: number): Declarations {
    return retryDeclarations(this.name, wait, this.#owned);
  }

  get wayBack(): Declarations {
    return returnDeclarations(this.name, this.#owned);
  }

  get #owned(): Owned {
    return { owner: this.#settings.owner, mode: this.#mode };
  }

  get parks(): boolean {
    return !this.isTemporary && this.recoverer !== 'reject';
  }
}
