import { RetryNames, retryDeclarations, returnDeclarations } from '../../delay/retry-queues';
import { KEEPING_ARGUMENTS } from '../../delay/waiting-queues';
import { formatDuration, LONGEST_TIMER, MINUTE } from '../../support/duration';
import { OptionPath } from '../../support/option-path';
import { quote } from '../../support/text';
import { type Declarations, deadLetterOf, type Owned, type QueueDeclaration } from '../../topology/declarations';
import type { Registry } from '../../topology/registry';
import type { ListenerTuning } from '../options/listener-options';
import type { ListenerSettings } from '../options/listener-settings';
import type { RetryPolicy } from '../options/retry-policy';
import type { QueueFacts } from './outcome';
import { RedeliveryGuard } from './redelivery-guard';

/** The broker's default consumer timeout is 30 minutes. */
export const OPEN_TOO_LONG = 25 * MINUTE;

export function parkingQueueOf(queue: string): string {
  return `${queue}.dlq`;
}

/** One for each of a listener's queues. Made anew each time, since the admin may have declared a queue since. */
export function plansOf(
  settings: ListenerSettings,
  { registry, mode }: { readonly registry: Registry; readonly mode: Owned['mode'] },
  problems: string[] = [],
): QueuePlan[] {
  const plans = settings.queues.map((queue) => new QueuePlan(queue, settings, registry, mode));
  for (const plan of plans) plan.check(new OptionPath(settings.owner, problems));
  return plans;
}

/** How one listener deals with failures on one of its queues, given what is known of that queue. */
export class QueuePlan implements QueueFacts {
  readonly #queue: { readonly name: string };
  readonly #settings: ListenerSettings;
  readonly #registry: Registry;
  readonly #mode: Owned['mode'];
  /** Missing for a queue that someone else declares. */
  readonly declaration: QueueDeclaration | undefined;
  readonly isTemporary: boolean;
  readonly retriesLocally: boolean;
  /** Each has a waiting queue of its own. */
  readonly brokerWaits: readonly number[];
  readonly recoverer: NonNullable<ListenerTuning['recoverer']>;
  readonly deadLetter: ReturnType<typeof deadLetterOf>;
  readonly guard: RedeliveryGuard;

  constructor(queue: { readonly name: string }, settings: ListenerSettings, registry: Registry, mode: Owned['mode']) {
    this.#queue = queue;
    this.#settings = settings;
    this.#registry = registry;
    this.#mode = mode;
    const declaration = (this.declaration = registry.queues.get(queue.name));
    this.isTemporary = !!(declaration?.exclusive || declaration?.autoDelete);
    const keepsOrder = !!settings.orderBy || this.isTemporary || !!declaration?.arguments['x-single-active-consumer'];
    this.retriesLocally = settings.retry.mode ? settings.retry.mode === 'local' : keepsOrder;
    this.brokerWaits = this.retriesLocally ? [] : settings.retry.waits;
    this.deadLetter = deadLetterOf(declaration);
    this.recoverer = settings.recoverer ?? (this.deadLetter ? 'dead-letter' : 'park');
    const known = declaration?.arguments ?? (queue.name.endsWith(parkingQueueOf('')) ? KEEPING_ARGUMENTS : undefined);
    this.guard = new RedeliveryGuard(known?.['x-delivery-limit'], !!this.deadLetter);
  }

  get name(): string {
    return this.#queue.name;
  }

  get retry(): RetryPolicy {
    return this.#settings.retry;
  }

  /** Whether cancelling the consumer might let another start on the next message while ours is not done. */
  get maybeSingleActive(): boolean {
    return !this.declaration || !!this.declaration.arguments['x-single-active-consumer'];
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
    const { waits, mode } = this.#settings.retry;
    if (this.declaration?.anonymous && mode === 'broker') {
      place
        .at('retry')
        .report('waiting queues would outlive a queue that has no name. Name it, or use the mode "local".');
    }
    if (this.retriesLocally && waits.some((wait) => wait > LONGEST_TIMER)) {
      place.at('retry').report(`a local wait can be ${formatDuration(LONGEST_TIMER)} at most. Use the mode "broker".`);
    }
    const helpers = [
      ...(this.#parks ? [parkingQueueOf(this.name)] : []),
      ...this.brokerWaits.flatMap((wait) => [RetryNames.exit(this.name), RetryNames.waiting(this.name, wait)]),
    ];
    if (helpers.some((name) => Buffer.byteLength(name) > 255)) {
      place
        .at('queue')
        .report(`the name of ${queue} leaves no room for ".dlq" and ".retry" within 255 bytes. Shorten it.`);
    }
  }

  /** No error, since the broker may have been given a longer timeout. */
  get warning(): string | undefined {
    const { retry, acknowledgeMode } = this.#settings;
    if (!this.retriesLocally || acknowledgeMode === 'none' || !retry.waitsLongerThan(OPEN_TOO_LONG)) return undefined;
    return (
      `its retries hold a message of ${quote(this.name)} in the process for over ${formatDuration(OPEN_TOO_LONG)}. After ` +
      '30m, by default, the broker takes it back and the attempts begin anew, for ever. Shorten the waits, use the mode ' +
      '"broker", or raise consumer_timeout on the broker.'
    );
  }

  /** The helpers that must be there before the first message. */
  get atStart(): Declarations[] {
    // Those that we may declare can wait for their first use.
    return [this.parking, ...(this.#mode === 'check' ? this.brokerWaits.map((wait) => this.retryAfter(wait)) : [])];
  }

  get parking(): Declarations {
    const name = parkingQueueOf(this.name);
    const own = this.#registry.queues.get(name);
    if (!this.#parks) return {};
    if (own) return { queues: [own] };
    // Where the type is unknown, quorum is the one that cannot be less safe than the queue.
    const isQuorum = !this.declaration || this.declaration.arguments['x-queue-type'] === 'quorum';
    const table = isQuorum ? KEEPING_ARGUMENTS : { 'x-queue-type': 'classic' };
    const mode = this.#mode === 'check' ? 'check' : 'if-missing';
    const { owner } = this.#settings;
    return {
      queues: [
        { owner, mode, name, isHelper: true, durable: true, exclusive: false, autoDelete: false, arguments: table },
      ],
    };
  }

  retryAfter(wait: number): Declarations {
    return retryDeclarations(this.name, wait, { owner: this.#settings.owner, mode: this.#mode });
  }

  get wayBack(): Declarations {
    return returnDeclarations(this.name, { owner: this.#settings.owner, mode: this.#mode });
  }

  get #parks(): boolean {
    return !this.isTemporary && this.recoverer !== 'reject';
  }
}
