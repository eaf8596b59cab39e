import type { DeliverySource } from '../settling/envelope';
import type { ReceivedDelivery } from '../settling/received-delivery';
import type { Settler } from '../settling/settler';
import type { Circuit } from './circuit';

/** Holds the deliveries that the circuit breaker does not let start, and picks the probes among them. */
export class CircuitGate {
  readonly #circuit: Circuit;
  readonly #settler: Pick<Settler, 'refuse'>;
  readonly #held = new Set<ReceivedDelivery>();
  #probe: ReceivedDelivery | undefined;
  #isStale = false;
  /** The latest failure for which fresh messages were asked. */
  #askedAfter = 0;

  constructor(circuit: Circuit, settler: Pick<Settler, 'refuse'>) {
    this.#circuit = circuit;
    this.#settler = settler;
  }

  get isEmpty(): boolean {
    return this.#held.size === 0;
  }

  isProbe(delivery: ReceivedDelivery): boolean {
    return delivery === this.#probe;
  }

  /** Has the next `release` check all that is held. */
  invalidate(): void {
    this.#isStale = true;
  }

  /** For the first in line. If it may not start, the gate takes it, or answers it if it is a request. */
  takes(delivery: ReceivedDelivery): boolean {
    const circuit = this.#circuit;
    const { source, deadline } = delivery.envelope;
    if (source.workload.isPaused) return false;
    if (!circuit.isOpen) {
      if (!this.#awaitsSuccess(delivery) && !this.#holdsEarlier(source)) return false;
      if (delivery.kept) {
        // It may have come back from the broker, long after it was kept.
        circuit.breaker.awaitSuccess(delivery.kept.after);
        circuit.update();
      }
    } else if (delivery === this.#probe) return false;
    else if (deadline !== undefined) {
      if (this.#isProbeDue && !this.#holdsEarlier(source)) this.#probe = delivery;
      else this.#settler.refuse(delivery, circuit.refusal);
      return delivery !== this.#probe;
    }
    this.#held.add(delivery);
    return true;
  }

  /** Gives up those that may start now or are no longer wanted. */
  release(): readonly ReceivedDelivery[] | undefined {
    if (!this.#isStale) return undefined;
    this.#isStale = false;
    const { isOpen } = this.#circuit;
    if (!isOpen) this.#probe = undefined;
    const blocked = new Set<DeliverySource>();
    const released = this.#inOrder.filter((delivery) => {
      if (!delivery.isWanted) return true;
      const { source } = delivery.envelope;
      const stays = isOpen || this.#awaitsSuccess(delivery) || blocked.has(source);
      if (stays && source.plan.keepsTotalOrder) blocked.add(source);
      return !stays;
    });
    // Where one stays, `takes` would hold those before it as well.
    const free = released.filter((each) => !each.isWanted || !blocked.has(each.envelope.source));
    for (const delivery of free) this.#held.delete(delivery);
    return free;
  }

  /** If one is due. A message that has failed may be poison, and would then keep the breaker open. */
  pickProbe(): ReceivedDelivery | undefined {
    if (!this.#isProbeDue) return undefined;
    const seen = new Set<DeliverySource>();
    const [probe] = this.#inOrder
      .filter(({ isWanted, envelope: { source } }) => {
        if (!isWanted || source.workload.isPaused || seen.has(source)) return false;
        if (source.plan.keepsTotalOrder) seen.add(source);
        return true;
      })
      .sort((a, b) => (a.kept?.after ?? 0) - (b.kept?.after ?? 0) || a.attempt - b.attempt);
    if (probe) this.#held.delete(probe);
    return (this.#probe = probe);
  }

  /** Whether all that it holds has failed, so that only a further message can show a success. Once for each failure. */
  asksForFreshMessages(): boolean {
    const held = [...this.#held].filter(({ isWanted }) => isWanted);
    const latest = held.reduce((highest, { kept }) => Math.max(highest, kept?.after ?? 0), 0);
    if (latest <= this.#askedAfter || held.some(({ kept }) => !kept)) return false;
    this.#askedAfter = latest;
    return true;
  }

  get #inOrder(): ReceivedDelivery[] {
    return [...this.#held].sort(byArrival);
  }

  get #isProbeDue(): boolean {
    const probe = this.#probe;
    const isInLine = probe?.isWanted && probe.stage === 'waiting' && probe.state === 'open';
    return !isInLine && this.#circuit.breaker.isProbeDue;
  }

  #awaitsSuccess({ kept }: ReceivedDelivery): boolean {
    return !!kept && this.#circuit.breaker.verdictOn(kept.after) === 'unproven';
  }

  #holdsEarlier(source: DeliverySource): boolean {
    if (this.#held.size === 0 || !source.plan.keepsTotalOrder) return false;
    for (const held of this.#held) if (held.envelope.source === source && held.isWanted) return true;
    return false;
  }
}

export function byArrival({ envelope: a }: ReceivedDelivery, { envelope: b }: ReceivedDelivery): number {
  return a.receivedAt - b.receivedAt || a.tag - b.tag;
}
