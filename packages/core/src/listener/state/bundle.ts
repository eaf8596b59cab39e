/** The messages that share one delivery of the broker. That is settled when the last of them is. */
export class Bundle {
  /** How many are not finished. */
  open = 0;
  /** One of them has gone back to the broker, which can only take back the whole. */
  isRequeued = false;
}
