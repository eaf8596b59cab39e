import type { ListenerStats } from '../listener/container/listener-container';

/** The result of `stats()`. */
export interface Stats {
  /** The sends that the broker has not confirmed yet. */
  readonly sending: {
    /** The number of unconfirmed sends, including those in open transactions. */
    readonly inFlight: number;
    /** How many bytes of `template.bufferBytes` they use. */
    readonly bufferedBytes: number;
  };
  /** One entry for each listener, stopped ones included. */
  readonly listeners: readonly ListenerStats[];
}
