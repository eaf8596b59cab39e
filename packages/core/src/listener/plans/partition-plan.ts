import type { WireMessage } from '../../message/wire';
import type { OptionPath } from '../../support/option-path';
import { quote } from '../../support/text';
import type { CompleteDeclarations, Owned } from '../../topology/declarations';
import type { Registry } from '../../topology/registry';
import type { ListenerSettings } from '../options/listener-settings';
import { deliveryCountOf, DeliveryLimit, type Risk } from './delivery-limit';
import { partitionDeclarations, PartitionNames } from './partition-names';
import { QueuePlan } from './queue-plan';

type Parts = [queue: { readonly name: string }, settings: ListenerSettings, registry: Registry, mode: Owned['mode']];

/** The arguments that act only while a message is in the queue itself, and their options. */
const NEED_THE_QUEUE = {
  'x-message-ttl': 'messageTtl',
  'x-max-length': 'maxLength',
  'x-max-length-bytes': 'maxLengthBytes',
  'x-max-priority': 'maxPriority',
};

/** A queue whose messages are moved into partitions, and handled from there. */
export class PartitionedPlan extends QueuePlan {
  override readonly partitions: number;
  override readonly deliveryLimit = new LimitBeforeMove(this.declaration);
  readonly #parts: Parts;

  constructor(...parts: Parts) {
    super(...parts);
    this.#parts = parts;
    this.partitions = parts[1].partitions!;
  }

  override get partitionHelpers(): CompleteDeclarations {
    const [, { owner }, , mode] = this.#parts;
    const consumerTimeout = this.declaration?.arguments['x-consumer-timeout'];
    const layout = { queue: this.name, count: this.partitions, parkingQueue: this.parkingName, consumerTimeout };
    return partitionDeclarations(layout, { owner, mode });
  }

  planOf(partition: number): QueuePlan {
    return new PartitionPlan(partition, ...this.#parts);
  }

  override check(place: OptionPath): void {
    super.check(place);
    const [, settings, registry] = this.#parts;
    const { orderBy, orderScope, acknowledgeMode, recoverer, exclusive, priority } = settings;
    const refuse = (isWrong: unknown, problem: string) => {
      if (isWrong) place.at('partitions').report(problem);
    };
    const queue = `the queue ${quote(this.name)}`;

    refuse(!orderBy, 'this needs orderBy, which gives the key. Without an order, all processes share a queue anyway.');
    refuse(orderScope === 'process', 'it keeps the order across processes. Remove orderScope.');
    refuse(
      acknowledgeMode === 'none',
      'a partition changes hands only after its acks. Use the acknowledgeMode "auto" or "manual".',
    );
    refuse(
      recoverer === 'reject',
      `a message has left ${queue} before it fails. Use the recoverer "park" or "dead-letter".`,
    );
    refuse(exclusive, 'a partition has a single active consumer already. Remove exclusive.');
    refuse(priority, 'partitions are spread evenly over the processes. Remove priority.');
    refuse(
      this.isTemporary,
      `its partitions would outlive ${queue}, which is temporary. Use a durable queue with a name.`,
    );
    for (const [argument, option] of Object.entries(NEED_THE_QUEUE))
      refuse(
        this.declaration?.arguments[argument] !== undefined,
        `messages leave ${queue} at once, so its ${option} would have no effect. Remove one of the two.`,
      );
    refuse(
      this.declaration?.arguments['x-delivery-limit'] !== undefined && this.deliveryLimit.isNear,
      `messages leave ${queue} at once, so its x-delivery-limit would not count a handler's requeues. Remove it, and use retry.`,
    );
    refuse(
      Buffer.byteLength(PartitionNames.member(this.name)) > 255,
      `the name of ${queue} leaves no room for the suffixes of the helpers within 255 bytes. Shorten it.`,
    );
    for (const { name, owner, definition } of [...registry.queues.values(), ...registry.exchanges.values()])
      refuse(
        definition && PartitionNames.parse(name)?.queue === this.name,
        `it needs the name ${quote(name)}, which ${owner} defines. Rename one of the two.`,
      );
  }
}

/** One partition. To a handler, and for retries and parking, it is the partitioned queue itself. */
class PartitionPlan extends QueuePlan {
  override readonly partition: number;
  override readonly partitions: number;
  override readonly isClassic = false;
  override readonly deliveryLimit = new HiddenLimit();

  constructor(partition: number, ...parts: Parts) {
    super(...parts);
    this.partition = partition;
    this.partitions = parts[1].partitions!;
  }

  override get isSingleActive(): boolean {
    return true;
  }
}

/** Moving a message on is the best that can be done for it, until the broker is about to drop it. Then it is parked. */
class LimitBeforeMove extends DeliveryLimit {
  constructor(declaration: QueuePlan['declaration']) {
    super(declaration?.arguments['x-delivery-limit'], false);
  }

  override countOf(wire: WireMessage): number {
    const count = super.countOf(wire);
    return count >= this.lastChance ? count : 0;
  }

  override riskOf(): Risk {
    return 'none';
  }
}

/** A partition has no delivery limit unless a policy sets one. So a stop finishes what keeps coming back, and copies nothing. */
class HiddenLimit extends DeliveryLimit {
  constructor() {
    super(-1, false);
  }

  override riskOf(wire: WireMessage): Risk {
    return deliveryCountOf(wire) >= 2 ? 'redelivered' : 'none';
  }
}
