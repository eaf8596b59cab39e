import type { ListenerStats } from '../listener/consuming/listener-container';

/** What `stats()` gives. */
export interface Stats {
  /** The sends that the broker has not confirmed yet. */
  readonly sending: {
    /** How many there are, those of open transactions included. */
    readonly inFlight: number;
    /** How much of `template.bufferBytes` they take. */
    readonly bufferedBytes: number;
  };
  /** One entry for each listener, stopped ones included. */
  readonly listeners: readonly ListenerStats[];
}
