import { randomUUID } from 'node:crypto';
import type { Channel } from '../../../connection/channel';
import type { Link } from '../../../connection/link';
import type { WireMessage } from '../../../message/wire';
import type { Publisher } from '../../../publishing/publisher';
import { SECOND } from '../../../support/duration';
import { ConnectionError, TopologyError } from '../../../support/errors';
import { messageOf, quote } from '../../../support/text';
import { Changes, ignore, sleep, until } from '../../../support/waiting';
import { exclusiveQueue } from '../../../topology/declarations';
import { declare } from '../../../topology/declare';
import { membersExchange, PartitionNames } from '../../plans/partition-names';
import { Source, type SourceSetup } from '../source';
import { partitionsOf } from './assignment';
import type { Layout } from './layout';

const INTERVAL = SECOND;
/** Intervals are counted, not time, since this process may be the one that stalls. */
const MAX_MISSED = 3;
/** How long a newcomer waits for the others to answer, so that it does not begin by taking every partition. */
const TIME_TO_ANSWER = 100;

/** The `type` of a heartbeat. `hello` asks the others for theirs. */
type Signal = 'hello' | 'here' | 'away';

/**
 * Finds the processes that share a queue's partitions, from the heartbeats that each sends to all. It may be wrong for a
 * while, and during an alarm each process seems to be alone. Two processes then subscribe to one partition, and the broker
 * serves only one of them.
 */
export class Membership extends Source {
  readonly current = undefined;
  readonly windows = [];
  /** Notified when `partitions` may have changed. */
  readonly rebalances = new Changes();
  readonly #layout: Layout;
  readonly #signals: Publisher;
  readonly #id = randomUUID();
  /** The other members, with the intervals since each was heard. */
  readonly #others = new Map<string, number>();
  #sinceEcho = 0;
  #isAvailable = true;
  #channel: Channel | undefined;

  constructor(setup: SourceSetup, layout: Layout, signals: Publisher) {
    super(setup);
    this.#layout = layout;
    this.#signals = signals;
  }

  /** The share of this process. Nothing while it cannot hear the others. */
  get partitions(): number[] | undefined {
    if (!this.#isAvailable) return [];
    return this.isConsuming
      ? partitionsOf(this.#id, [this.#id, ...this.#others.keys()], this.plan.partitions!)
      : undefined;
  }

  override get isBetweenConsumers(): boolean {
    return this.isConsuming && !this.#channel?.isOpen;
  }

  /** A process that is not available leaves its share to the others. */
  async setAvailable(isAvailable: boolean): Promise<void> {
    if (isAvailable === this.#isAvailable) return;
    this.#isAvailable = isAvailable;
    const sent = this.#send('here');
    this.rebalances.notify();
    await sent;
  }

  stopReceiving(): Promise<void> {
    return this.setAvailable(false);
  }

  protected get activity(): string {
    return `sharing the partitions of ${quote(this.plan.name)}`;
  }

  protected override get lockAddress(): undefined {
    return undefined;
  }

  protected async consume(link: Link): Promise<void> {
    const { run, context, settings } = this.setup;
    const signal = run.stopping;
    await this.#layout.ensure(link);
    const channel = (this.#channel = await link.openChannel());
    channel.onClose(() => this.changes.notify());
    const exchange = membersExchange(this.plan.name, { owner: settings.owner, mode: context.topology.mode });
    const queue = { ...exclusiveQueue(PartitionNames.member(this.plan.name)), autoDelete: true };
    const binding = {
      source: exchange.name,
      target: 'queue',
      destination: queue.name,
      key: '',
      arguments: {},
    } as const;
    try {
      await channel.declareQueue(queue);
      await channel.consume(queue.name, { noAck: true }, (wire) => (wire ? this.#hear(wire) : void channel.close()));
      await channel.bind(binding);
      this.#others.clear();
      void this.#send('hello');
      await sleep(TIME_TO_ANSWER, signal);
      this.consuming();
      this.rebalances.notify();
      while (!(await until(() => !channel.isOpen, [this.changes], { signal, timeout: INTERVAL })) && !signal.aborted) {
        this.#countInterval();
        void this.#send('here');
        // The exchange may have been deleted, and the binding with it.
        if (this.#sinceEcho > MAX_MISSED)
          await declare(link, { exchanges: [exchange] }).then(() => channel.bind(binding));
      }
      if (!signal.aborted)
        throw new ConnectionError('Its connection was lost, or the queue for heartbeats was deleted.');
    } finally {
      await channel.close();
    }
  }

  protected async closeWindows(): Promise<void> {
    await this.#channel?.close();
  }

  protected refusalOf(cause: unknown): unknown {
    if (cause instanceof ConnectionError) return undefined;
    if (cause instanceof TopologyError) return cause;
    const { name } = this.plan;
    return new TopologyError(
      `${this.setup.settings.owner} cannot share the partitions of ${quote(name)}: ${messageOf(cause)}. Even with declare: ` +
        `false, it needs all three permissions on the names that start with ${quote(`${PartitionNames.members(name)}.member.`)}.`,
      { cause },
    );
  }

  protected override restore(link: Link): Promise<void> {
    return this.#layout.restore(link);
  }

  #hear({ properties: { messageId: id = '', type } }: WireMessage): void {
    if (id === this.#id) return void (this.#sinceEcho = 0);
    const { size } = this.#others;
    if (type === 'away') this.#others.delete(id);
    else if (type === 'hello' || type === 'here') this.#others.set(id, 0);
    if (type === 'hello') void this.#send('here');
    if (this.#others.size !== size) this.rebalances.notify();
  }

  #countInterval(): void {
    const { size } = this.#others;
    this.#sinceEcho++;
    for (const [id, missed] of this.#others)
      if (missed >= MAX_MISSED) this.#others.delete(id);
      else this.#others.set(id, missed + 1);
    if (this.#others.size !== size) this.rebalances.notify();
  }

  /** It never rejects: the next heartbeat makes up for one that fails. */
  async #send(signal: Signal): Promise<void> {
    if (this.setup.context.publishing.problem || !this.#channel) return;
    const properties = { messageId: this.#id, type: this.#isAvailable ? signal : 'away' };
    const heartbeat = {
      exchange: PartitionNames.members(this.plan.name),
      routingKey: '',
      body: Buffer.alloc(0),
      properties,
    };
    await this.#signals.publish(heartbeat, this.#signals.deadlineIn(INTERVAL)).catch(ignore);
  }
}
