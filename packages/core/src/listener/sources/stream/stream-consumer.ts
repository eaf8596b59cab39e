import { isRefusal } from '../../../connection/broker-error';
import type { Channel } from '../../../connection/channel';
import type { Link } from '../../../connection/link';
import type { WireMessage } from '../../../message/wire';
import type { Clock } from '../../../support/clock';
import { Changes } from '../../../support/waiting';
import { startingAt } from './probe';

export interface StreamConsumerSetup {
  readonly stream: string;
  readonly offset: number;
  readonly prefetch: number;
  readonly consumerTag: string | undefined;
  readonly receive: (wire: WireMessage) => void;
  readonly clock: Clock;
  /** How many messages the listener holds. */
  readonly held: () => number;
}

/**
 * One consumer of a stream, on a channel of its own. An ack here only asks for one more message. So it always acks the
 * oldest tags, in one frame, whichever messages have finished; and what it has delivered outlives it.
 */
export class StreamConsumer {
  readonly changes = new Changes();
  /** Why no more messages will come. */
  ended: { readonly cause: 'deleted' | 'timed-out' | 'lost'; readonly reason: string } | undefined;
  readonly #setup: StreamConsumerSetup;
  readonly #channel: Channel;
  #received = 0;
  #acked = 0;
  #isAckDue = false;

  private constructor(channel: Channel, setup: StreamConsumerSetup) {
    this.#channel = channel;
    this.#setup = setup;
    channel.onClose((refusal) => {
      const hasTimedOut = isRefusal(refusal, 'preconditionFailed') && refusal.message.includes('timed out');
      const reason = refusal ? `The broker closed its channel: ${refusal.message}.` : 'Its connection was lost.';
      this.#end({ cause: hasTimedOut ? 'timed-out' : 'lost', reason });
    });
  }

  static async open(link: Link, setup: StreamConsumerSetup): Promise<StreamConsumer> {
    const { stream, offset, prefetch, consumerTag } = setup;
    const channel = await link.openChannel();
    const self = new StreamConsumer(channel, setup);
    await channel.prefetch(prefetch);
    await channel.consume(stream, { ...startingAt(offset), consumerTag }, (wire) => {
      if (!wire) return self.#end({ cause: 'deleted', reason: 'The broker cancelled it: the stream was deleted.' });
      if (self.ended) return;
      self.#received = wire.fields.deliveryTag;
      setup.receive(wire);
    });
    return self;
  }

  /** Asks for as many messages as there is room for. */
  askForMore(): void {
    // The broker can refill the window while the rest of it is handled.
    if (this.#ackable - this.#acked >= this.#setup.prefetch / 2) {
      this.#ack();
      return this.#channel.flush();
    }
    if (this.#isAckDue) return;
    this.#isAckDue = true;
    this.#setup.clock.soon(() => {
      this.#isAckDue = false;
      this.#ack();
    });
  }

  async close(): Promise<void> {
    this.#end({ cause: 'lost', reason: 'It has stopped reading.' });
    await this.#channel.close();
  }

  get #ackable(): number {
    return this.#received - this.#setup.held();
  }

  #ack(): void {
    const deliveryTag = this.#ackable;
    if (deliveryTag <= this.#acked || this.ended) return;
    this.#acked = deliveryTag;
    this.#channel.ack({ fields: { deliveryTag } }, true);
  }

  #end(ended: NonNullable<StreamConsumer['ended']>): void {
    this.ended ??= ended;
    this.changes.notify();
  }
}
