import type { Delivery } from '../../message/delivery';
import type { Clock } from '../../support/clock';
import type { Emits } from '../../support/emitter';
import type { Log, LogFacts } from '../../support/log';
import { quote } from '../../support/text';
import type { ListenerEvents, SettledEvent, SettledStatus } from './listener-events';
import type { Attempt } from '../state/held-message';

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

  log(level: 'warn' | 'error', text: string, delivery: Attempt, facts: Pick<LogFacts, 'event' | 'error'>): void {
    const listenerId = this.#listenerId;
    const all = { listenerId, ...factsOf(delivery), ...facts };
    delivery.enter(() => this.#context.logger[level](`Listener ${quote(listenerId)} ${text}`, all));
  }

  retried(delivery: Attempt, error: unknown, delay: number): void {
    this.counts.retried++;
    this.#context.events.emit('retry', { listenerId: this.#listenerId, delivery, error, delay });
    this.settled(delivery, 'retried', { error, delay });
  }

  parked(delivery: Attempt, error: unknown, queue: string): void {
    this.counts.parked++;
    this.#context.events.emit('parked', { listenerId: this.#listenerId, delivery, error, queue });
    this.settled(delivery, 'parked', { error });
  }

  /** For an outcome that has taken effect. Only the first report about an attempt counts. */
  settled(delivery: Attempt, status: SettledStatus, details?: Details): void {
    if (delivery.claimReport()) this.#emit(delivery, status, details);
  }

  /** For an outcome that takes effect with the ack or nack that was just made. */
  settledOnceWritten(delivery: Attempt, status: SettledStatus, details?: Details): void {
    if (status === 'handled') this.counts.handled++;
    if (!this.#context.events.isHeard('settled') || !delivery.claimReport()) return;
    delivery.held.window.whenWritten((isWritten) => this.#emit(delivery, isWritten ? status : 'requeued', details));
  }

  #emit(delivery: Attempt, status: SettledStatus, details: Details | undefined): void {
    const outcome = status === 'handled' ? { result: delivery.result } : details;
    const event = { listenerId: this.#listenerId, delivery, status, ...outcome };
    // Acks are written together, in the context of whichever message came first.
    delivery.enter(() => this.#context.events.emit('settled', event));
  }
}

/** The fields by which a log entry names a message. */
export function factsOf({ queue, message, attempt }: Pick<Delivery, 'queue' | 'message' | 'attempt'>) {
  return { queue, messageId: message.properties.messageId, attempt };
}
