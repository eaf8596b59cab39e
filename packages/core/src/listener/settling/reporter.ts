import type { Delivery } from '../../message/delivery';
import type { Clock } from '../../support/clock';
import type { Emits } from '../../support/emitter';
import type { Log, LogFacts } from '../../support/log';
import { quote } from '../../support/text';
import type { ListenerEvents, SettledEvent, SettledStatus } from './listener-events';
import type { ReceivedDelivery } from './received-delivery';

export interface ReportingContext {
  readonly clock: Clock;
  readonly logger: Log;
  readonly events: Emits<ListenerEvents>;
}

type Details = Pick<SettledEvent, 'error' | 'delay'>;

/** Tells the log and the subscribers what became of one listener's messages. */
export class Reporter {
  readonly counts = { handled: 0, retried: 0, parked: 0 };
  readonly #listenerId: string;
  readonly #context: ReportingContext;

  constructor(listenerId: string, context: ReportingContext) {
    this.#listenerId = listenerId;
    this.#context = context;
  }

  log(
    level: 'warn' | 'error',
    text: string,
    delivery: ReceivedDelivery,
    facts: Pick<LogFacts, 'event' | 'error'>,
  ): void {
    const listenerId = this.#listenerId;
    const all = { listenerId, ...factsOf(delivery), ...facts };
    delivery.context.run(() => this.#context.logger[level](`Listener ${quote(listenerId)} ${text}`, all));
  }

  retried(delivery: ReceivedDelivery, error: unknown, delay: number): void {
    this.counts.retried++;
    this.#context.events.emit('retry', { listenerId: this.#listenerId, delivery, error, delay });
    this.settled(delivery, 'retried', { error, delay });
  }

  /** The same attempt will be made again, and reported again. */
  kept(delivery: ReceivedDelivery, error: unknown): void {
    this.settled(delivery, 'requeued', error === undefined ? undefined : { error });
    delivery.envelope.reportedAttempt = delivery.attempt - 1;
  }

  parked(delivery: ReceivedDelivery, error: unknown, queue: string): void {
    this.counts.parked++;
    this.#context.events.emit('parked', { listenerId: this.#listenerId, delivery, error, queue });
    this.settled(delivery, 'parked', { error });
  }

  /** For an outcome that has taken effect. Only the first report about an attempt counts. */
  settled(delivery: ReceivedDelivery, status: SettledStatus, details?: Details): void {
    if (claimReport(delivery)) this.#emit(delivery, status, details);
  }

  /** For an outcome that takes effect with the ack or nack that was just made. */
  settledOnceWritten(delivery: ReceivedDelivery, status: SettledStatus, details?: Details): void {
    if (status === 'handled') this.counts.handled++;
    if (!this.#context.events.isHeard('settled') || !claimReport(delivery)) return;
    delivery.envelope.source.whenWritten((isWritten) => this.#emit(delivery, isWritten ? status : 'requeued', details));
  }

  #emit(delivery: ReceivedDelivery, status: SettledStatus, details: Details | undefined): void {
    const outcome = status === 'handled' ? { result: delivery.result } : details;
    const event = { listenerId: this.#listenerId, delivery, status, ...outcome };
    // Acks are written together, in the context of whichever message came first.
    delivery.context.run(() => this.#context.events.emit('settled', event));
  }
}

/** The fields by which a log entry names a message. */
export function factsOf({ queue, message, attempt }: Pick<Delivery, 'queue' | 'message' | 'attempt'>) {
  return { queue, messageId: message.properties.messageId, attempt };
}

function claimReport({ envelope, attempt }: ReceivedDelivery): boolean {
  if (envelope.reportedAttempt >= attempt) return false;
  envelope.reportedAttempt = attempt;
  return true;
}
