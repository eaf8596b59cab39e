import { type Arrival, arrivalOf } from '../delay/arrival';
import type { WireMessage } from '../message/wire';
import type { Consumer } from './consumer';
import type { ReceivedDelivery } from './received-delivery';

/** One message from the broker, until the broker is told its fate. Each local attempt has a Delivery of its own. */
export class Envelope {
  readonly wire: WireMessage;
  readonly consumer: Consumer;
  readonly arrival: Arrival;
  readonly receivedAt = Date.now();
  /** The latest attempt. */
  delivery: ReceivedDelivery | undefined;
  /** It may be what crashes the process. */
  runsAlone = false;

  constructor(wire: WireMessage, consumer: Consumer) {
    this.wire = wire;
    this.consumer = consumer;
    this.arrival = arrivalOf(wire, consumer.queue);
  }

  get tag(): number {
    return this.wire.fields.deliveryTag;
  }
}
