import type { Circuit } from '../listener/scheduling/circuit';
import type { Kept } from '../listener/settling/call';
import type { ReceivedDelivery } from '../listener/settling/received-delivery';

/** A listener's circuit breaker in the harness, where the test delivers a kept message again. */
export class OfflineCircuit {
  readonly circuit: Circuit;
  /** By body, since each delivery of a payload gets a new message id. */
  readonly #kept = new Map<string, Kept>();

  constructor(circuit: Circuit) {
    this.circuit = circuit;
  }

  /** Whether a handler may be called now. */
  admits(deliveries: readonly ReceivedDelivery[]): boolean {
    const { circuit } = this;
    // The test may have moved the clock and run no timer.
    circuit.update();
    const [only, other] = deliveries;
    if (!other) only!.kept = this.#kept.get(bodyOf(only!));
    return !circuit.isOpen || circuit.breaker.isProbeDue;
  }

  /** After the attempt. */
  note(deliveries: readonly ReceivedDelivery[]): void {
    for (const delivery of deliveries) {
      const { kept } = delivery.envelope.delivery as ReceivedDelivery;
      if (delivery.envelope.delivery !== delivery && kept) this.#kept.set(bodyOf(delivery), kept);
      else this.#kept.delete(bodyOf(delivery));
    }
  }
}

function bodyOf({ envelope }: ReceivedDelivery): string {
  return envelope.wire.content.toString('base64');
}
