import type { LockAddress } from '../../coordination/lock';
import { RetryNames } from '../../delay/retry-queues';
import type { OptionPath } from '../../support/option-path';
import { quote } from '../../support/text';
import { type Declarations, isStream, type Owned, type QueueDeclaration } from '../../topology/declarations';
import { Registry } from '../../topology/registry';
import { checkStreamListener } from '../options/check-stream-listener';
import type { ListenerSettings } from '../options/listener-settings';
import type { StreamOptions } from '../options/stream-options';
import { QueuePlan } from './queue-plan';
import { readerDeclarations, ReaderNames, ReaderKeys } from './helper-names';

/**
 * How one listener deals with failures on a stream. Nothing may be sent back into it, so retries wait in the process. A
 * named reader parks and replays through a queue of its own; one with no name keeps nothing.
 */
export class StreamPlan extends QueuePlan {
  override readonly stream: StreamOptions;
  override readonly isTemporary: boolean;
  override readonly keepsOrder: boolean;
  override readonly replay: QueuePlan | undefined = undefined;
  override readonly retriesLocally = true;
  override readonly brokerWaits = [];

  readonly #settings: ListenerSettings;
  readonly #registry: Registry;
  readonly #helpers: Declarations;

  constructor(queue: { readonly name: string }, settings: ListenerSettings, registry: Registry, mode: Owned['mode']) {
    super(queue, settings, registry, mode);
    this.#settings = settings;
    this.#registry = registry;
    const { reader } = (this.stream = settings.stream ?? {});
    this.isTemporary = reader === undefined;
    this.keepsOrder = !!settings.orderBy || settings.concurrency === 1;
    const name = reader === undefined ? undefined : ReaderNames.queue(queue.name, reader);
    this.#helpers = name === undefined ? {} : readerDeclarations(name, { owner: settings.owner, mode });
    if (name === undefined) return;
    // The user may have defined the parking queue.
    const known = new Registry().add({ queues: [...registry.queues.values()] }).add(this.#helpers);
    this.replay = new QueuePlan({ name }, { ...settings, retry: settings.retry.local }, known, mode);
  }

  override get home(): string {
    return this.replay?.name ?? this.name;
  }

  override get lock(): LockAddress | undefined {
    return (
      this.replay && {
        queue: ReaderNames.lock(this.home),
        exchange: ReaderNames.position(this.home),
        key: ReaderKeys.lock,
      }
    );
  }

  /** A reader with no name has no position to save, so it never steps down. */
  override get needsConsumer(): boolean {
    return !this.replay;
  }

  override get parkingQueue(): QueueDeclaration {
    return this.replay!.parkingQueue;
  }

  override get wayBack(): Declarations {
    return this.replay?.wayBack ?? {};
  }

  override get readerHelpers(): Declarations {
    return this.#helpers;
  }

  /** A message is not held at the broker, so there is no consumer timeout to meet. */
  override get longestHold(): number {
    return Infinity;
  }

  override check(place: OptionPath): void {
    const settings = this.#settings;
    const stream = quote(this.name);
    if (this.declaration && !isStream(this.declaration))
      return place
        .at('stream')
        .report(`the queue ${stream} is not a stream. Declare it with type: "stream", or remove this option.`);
    if (!settings.stream)
      return place
        .at('stream')
        .report(
          `this is required, because ${stream} is a stream. To continue from a saved position, set stream: { reader: ` +
            '"<name>" }. To read only what arrives while this process runs, set stream: {}.',
        );
    checkStreamListener(settings, place);
    this.checkLocalWaits(place, 'Shorten it.');
    if (settings.handlers.some(({ sendTo }) => sendTo?.exchange === '' && sendTo.key === this.name))
      place.report(`@SendTo would add each result to the stream ${stream}, to be read again. Send it elsewhere.`);
    if (!this.replay) return;
    const reader = place.at('stream').at('reader');
    if (Buffer.byteLength(RetryNames.exit(this.home)) > 255)
      reader.report(
        `with the name of the stream ${stream}, it leaves no room for the helpers' suffixes within 255 bytes. Shorten it.`,
      );
    for (const { name } of this.#helpers.queues ?? []) {
      const taken = this.#registry.queues.get(name);
      if (taken?.definition)
        reader.report(
          `it needs a helper queue named ${quote(name)}, which ${taken.owner} defines. Rename one of the two.`,
        );
    }
  }
}
