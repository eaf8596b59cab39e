import { type Arrival, arrivalOf } from '../../delay/arrival';
import { deadlineOf } from '../../message/requests';
import type { WireMessage } from '../../message/wire';
import type { Consumer } from '../consuming/consumer';
import type { ReceivedDelivery } from './received-delivery';

/** One message from the broker, until the broker is told its fate. Each local attempt has a Delivery of its own. */
export class Envelope {
  readonly wire: WireMessage;
  readonly consumer: Consumer;
  readonly arrival: Arrival;
  readonly receivedAt = performance.now();
  /** If it is a Leveret request: when its caller stops waiting, by `Date.now()`. */
  readonly deadline: number | undefined;
  /** The latest attempt. */
  delivery: ReceivedDelivery | undefined;
  /** It may be what crashes the process. */
  runsAlone = false;
  /** What `orderBy` gave for it. */
  key: unknown;

  constructor(wire: WireMessage, consumer: Consumer) {
    this.wire = wire;
    this.consumer = consumer;
    this.deadline = deadlineOf(wire.properties);
    this.arrival = arrivalOf(wire, consumer.queue);
  }

  get tag(): number {
    return this.wire.fields.deliveryTag;
  }
}
