import { quote } from '../../support/text';
import type { Circuit } from '../scheduling/circuit';
import type { Pause } from '../settling/listener-events';
import type { ReportingContext } from '../settling/reporter';

/** Whether a listener is paused and why. It tells the log and the subscribers of each change. */
export class PauseState {
  readonly #listenerId: string;
  readonly #context: ReportingContext;
  readonly #circuit: Circuit | undefined;
  #current: Pause | undefined;

  constructor(listenerId: string, context: ReportingContext, circuit: Circuit | undefined) {
    this.#listenerId = listenerId;
    this.#context = context;
    this.#circuit = circuit;
    // Later, so that a subscriber does not run in the middle of a settlement.
    circuit?.changes.subscribe(() => queueMicrotask(() => this.#followCircuit()));
  }

  get current(): Pause | undefined {
    return this.#current && { ...this.#current, since: new Date(this.#current.since) };
  }

  get isByCall(): boolean {
    return this.#current?.by === 'call';
  }

  pause(): void {
    if (!this.isByCall) this.#begin('call', 'pause() was called.');
  }

  resume(): void {
    this.#circuit?.reset();
    if (this.#current) this.#end('resume() was called');
  }

  /** For a stop, after which the listener is neither paused nor resumed. */
  clear(by: Pause['by']): void {
    if (this.#current?.by === by) this.#current = undefined;
    if (by === 'circuit-breaker') this.#circuit?.reset();
  }

  #followCircuit(): void {
    const reason = this.#circuit!.reason;
    if (reason !== undefined && !this.#current) this.#begin('circuit-breaker', reason, this.#circuit!.lastError);
    if (reason === undefined && this.#current?.by === 'circuit-breaker') this.#end('a call has succeeded');
  }

  #begin(by: Pause['by'], reason: string, error?: unknown): void {
    const listenerId = this.#listenerId;
    this.#current = { by, since: new Date(this.#context.clock.date()), reason };
    const cause = by === 'call' ? '' : ' by its circuit breaker, and runs only probes';
    this.#context.logger[by === 'call' ? 'info' : 'warn'](
      `Listener ${quote(listenerId)} is paused${cause}. ${reason}`,
      {
        event: 'listener.paused',
        listenerId,
        error,
      },
    );
    this.#context.events.emit('paused', { listenerId, ...this.current! });
  }

  #end(why: string): void {
    const listenerId = this.#listenerId;
    this.#current = undefined;
    this.#context.logger.info(`Listener ${quote(listenerId)} resumes: ${why}.`, {
      event: 'listener.resumed',
      listenerId,
    });
    this.#context.events.emit('resumed', { listenerId });
  }
}
