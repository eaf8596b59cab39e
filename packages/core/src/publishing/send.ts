import type { Expiring } from '../support/deadlines';
import type { Outgoing } from './outgoing';
import type { PublishOutcome } from './publish-error';

/** One message on its way, from the call until it is confirmed or given up. */
export class Send implements Expiring {
  readonly outgoing: Outgoing;
  readonly deadline: number;
  readonly bytes: number;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
  readonly #onExpiry: (send: Send) => void;
  state: 'waiting' | 'in-flight' | 'settled' = 'waiting';
  /** It has been on the wire. */
  written = false;
  /** An earlier attempt may have arrived, whatever the broker says to the next. */
  inDoubt = false;
  /** It may close the channel, so nothing else is in flight with it. */
  alone = false;
  /** It has closed a channel by missing an exchange that a look-up had found. */
  hasMissed = false;
  /** The broker's reason for returning it. */
  returned: string | undefined;
  unsubscribe: (() => void) | undefined;

  constructor(
    outgoing: Outgoing,
    deadline: number,
    bytes: number,
    resolve: () => void,
    reject: (error: unknown) => void,
    onExpiry: (send: Send) => void,
  ) {
    this.outgoing = outgoing;
    this.deadline = deadline;
    this.bytes = bytes;
    this.resolve = resolve;
    this.reject = reject;
    this.#onExpiry = onExpiry;
  }

  get outcomeIfRefused(): PublishOutcome {
    return this.inDoubt ? 'unknown' : 'refused';
  }

  get outcomeIfAbandoned(): PublishOutcome {
    return this.written ? 'unknown' : 'not-sent';
  }

  expire(): void {
    this.#onExpiry(this);
  }
}
