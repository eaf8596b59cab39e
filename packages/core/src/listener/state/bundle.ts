import type { WireMessage } from '../../message/wire';

/** The messages that share one delivery of the broker. That is settled when the last of them is. */
export class Bundle {
  /** There if they are the members of this producer batch. */
  readonly batch: WireMessage | undefined;
  /** The members of that batch that have been acked. */
  readonly acked: WireMessage[] = [];
  /** How many are not finished. */
  open = 0;
  /** One of them has been given to a handler, or copied. A redelivery would repeat it. */
  hasBegun = false;
  /** One of them has gone back to the broker, which can only take back the whole. */
  isRequeued = false;

  constructor(batch?: WireMessage) {
    this.batch = batch;
  }
}
