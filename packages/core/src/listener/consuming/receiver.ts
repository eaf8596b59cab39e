import { CLOSING_GRACE, type Link } from '../../connection/link';
import type { Delivery } from '../../message/delivery';
import { ConfigError } from '../../support/errors';
import { OptionPath } from '../../support/option-path';
import { quote } from '../../support/text';
import { backoff, type Changes, ignore, settled, sleep } from '../../support/waiting';
import { isStream } from '../../topology/declarations';
import { explainRefusal } from '../../topology/declare';
import { Consumer } from './consumer';
import type { ListenerContext } from './listener-context';
import { toSettings } from '../options/listener-settings';
import { Copier } from '../settling/copier';
import { QueuePlan } from '../settling/queue-plan';
import { Settler } from '../settling/settler';
import { Workload } from '../settling/workload';

const MAX_PAUSE = 100;
const MAX_IDLE_CHANNELS = 16;

interface PullChannel {
  readonly link: Link;
  readonly settler: Settler;
  readonly opened: Promise<Consumer>;
  consumer?: Consumer;
  callers: number;
}

/**
 * Takes single messages for the template. They are settled as a listener's are, with its defaults. It waits by asking
 * again: a consumer that came and went would delete an auto-delete queue, and would never be a single active one.
 */
export class Receiver {
  readonly #context: ListenerContext;
  readonly #channels = new Map<string, PullChannel>();
  #workload: Workload;

  constructor(context: ListenerContext) {
    this.#workload = new Workload(context.clock);
    this.#context = context;
  }

  /** Whether no failed message is on its way to another queue. */
  get isIdle(): boolean {
    return this.#workload.copies === 0;
  }

  get changes(): Changes {
    return this.#workload.changes;
  }

  async receive(queue: string, timeout: number): Promise<Delivery | undefined> {
    // The broker would close the whole connection.
    if (isStream(this.#context.topology.registry.queues.get(queue)))
      throw new ConfigError(`receive() cannot read from ${quote(queue)}, which is a stream. Read it with a listener.`);
    const { clock } = this.#context;
    const deadline = clock.now() + timeout;
    const { stopping } = this.#workload;
    try {
      for (let polls = 0; ; polls++) {
        const delivery = await this.#context.topology.withLink((link) => this.#pull(link, queue), stopping);
        const timeLeft = deadline - clock.now();
        if (delivery || timeLeft <= 0) return delivery;
        if (!(await sleep(Math.min(timeLeft, backoff(polls, MAX_PAUSE)), stopping))) return undefined;
      }
    } catch (error) {
      throw explainRefusal(error, `Nothing can be received from the queue ${quote(queue)}`);
    }
  }

  /** Ends the waiting for messages, and the trying again of copies. */
  stop(): void {
    this.#workload.stop();
  }

  /** Flushes what was settled, and requeues what is still open. */
  async close(): Promise<void> {
    const closes = [...this.#channels.values()].flatMap(({ consumer }) => consumer?.closeSafely() ?? []);
    this.#channels.clear();
    this.#workload = new Workload(this.#context.clock);
    await settled(Promise.all(closes), { timeout: CLOSING_GRACE });
  }

  async #pull(link: Link, queue: string): Promise<Delivery | undefined> {
    const known = this.#channels.get(queue);
    const channel = known?.link === link && !known.consumer?.isVoid ? known : this.#open(link, queue);
    channel.callers++;
    try {
      const consumer = (channel.consumer = await channel.opened);
      for (let envelope; (envelope = await consumer.pull());) {
        const delivery = channel.settler.admit(envelope);
        if (delivery) return Object.assign(delivery, { stage: 'returned' });
      }
      return undefined;
    } finally {
      channel.callers--;
      if (!channel.consumer) this.#channels.delete(queue);
    }
  }

  #open(link: Link, queue: string): PullChannel {
    if (this.#channels.size >= MAX_IDLE_CHANNELS) this.#closeIdle();
    const { topology } = this.#context;
    const identity = { id: `receive(${queue})`, queues: [{ name: queue }], handlers: [] };
    const settings = toSettings(identity, { acknowledgeMode: 'manual' }, new OptionPath('template.receive()'));
    const plan = new QueuePlan({ name: queue }, settings, topology.registry, topology.mode);
    // No handler is there to be called again, so a local retry goes back to the queue.
    const settler = new Settler(settings, this.#context, new Copier(this.#context, settings.id), ({ envelope }) =>
      envelope.source.nack(envelope, true),
    );
    const opened = Consumer.openToPull(link, { settings, plan, workload: this.#workload, receive: ignore });
    const channel = { link, settler, opened, callers: 0 };
    this.#channels.set(queue, channel);
    return channel;
  }

  #closeIdle(): void {
    for (const [queue, { consumer, callers }] of this.#channels) {
      if (!consumer || callers > 0 || [...consumer.unsettled].length > 0) continue;
      void consumer.closeSafely();
      this.#channels.delete(queue);
    }
  }
}
