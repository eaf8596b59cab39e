import { CLOSING_GRACE } from '../connection/link';
import { DelayRouter } from '../delay/delay-router';
import { KeyProbe } from '../delay/key-probe';
import type { QueuePlan } from '../listener/settling/queue-plan';
import type { Outgoing } from '../publishing/outgoing';
import type { Publisher } from '../publishing/publisher';
import type { Clock } from '../support/clock';
import type { Log } from '../support/log';
import { settled } from '../support/waiting';
import type { Topology } from '../topology/topology';
import { DelayKeeper } from './delay-keeper';
import { Handover } from './handover';
import { KeepAlive } from './keep-alive';

/** What a running application does for the messages that are parked or wait in the broker. */
export class Upkeep {
  readonly probe: KeyProbe;
  readonly router: DelayRouter;
  readonly #handover: Handover;
  readonly #keeper: DelayKeeper;
  readonly #keepAlive: KeepAlive;

  constructor(
    topology: Topology,
    publisher: Publisher,
    { logger, clock }: { logger: Log; clock: Clock },
    plans: () => readonly QueuePlan[],
  ) {
    const probe = (this.probe = new KeyProbe(publisher, logger));
    const router = (this.router = new DelayRouter(topology, probe, clock, (exchange) => this.#handover.open(exchange)));
    // With no deadline: under an alarm, a copy that was given up would still arrive, beside its original.
    const store = (copy: Outgoing) => publisher.publish(copy, Infinity);
    this.#handover = new Handover({ topology, router, publisher, logger, clock });
    this.#keeper = new DelayKeeper({ topology, router, probe, store, logger });
    this.#keepAlive = new KeepAlive({ topology, router, store, logger, clock, plans });
  }

  /** Runs until the signal aborts. */
  start(signal: AbortSignal): void {
    this.#keeper.start(signal);
    void this.#handover.run(signal);
    void this.#keepAlive.run(signal);
  }

  /** Waits briefly for the messages in hand. Closing the connection before they are acked would double them. */
  async finish(): Promise<void> {
    const parts = [this.#handover.stop(), this.#keeper.finish(), this.#keepAlive.finish()];
    await settled(Promise.all(parts), { timeout: CLOSING_GRACE });
  }
}
