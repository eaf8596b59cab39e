import { isForbidden, isRefusal } from '../connection/broker-error';
import type { ListenerSettings } from '../listener/options/listener-settings';
import { TopologyError } from '../support/errors';
import type { Log, LogEvent } from '../support/log';
import { messageOf, quote } from '../support/text';
import { Changes } from '../support/waiting';
import { explainRefusal } from '../topology/declare';

/** What a stream's reader is doing in this process. It tells the log of each change. */
export class ReaderStatus {
  readonly changes = new Changes();
  state: 'starting' | 'standby' | 'reading' | 'paused' | 'interrupted' = 'starting';
  /** Why it is interrupted. */
  failure: unknown;
  /** It has read or stood by, so there is a position. */
  hasBeenUp = false;
  readonly #settings: ListenerSettings;
  readonly #stream: string;
  readonly #logger: Log;

  constructor(settings: ListenerSettings, stream: string, logger: Log) {
    this.#settings = settings;
    this.#stream = stream;
    this.#logger = logger;
  }

  get problem(): string | undefined {
    if (this.state !== 'starting' && this.state !== 'interrupted') return undefined;
    const reason = this.state === 'starting' ? 'It is starting.' : messageOf(this.failure);
    return `It is not reading the stream ${quote(this.#stream)}. ${reason}`;
  }

  /** There if trying again will not help before someone changes the broker or the configuration. */
  get refusal(): unknown {
    const { failure: cause } = this;
    const action = `${this.#settings.owner} cannot read the stream ${quote(this.#stream)}`;
    if (isRefusal(cause, 'preconditionFailed') && cause.message.includes("invalid arg 'x-stream-offset'"))
      return new TopologyError(`${action}: it is another type of queue. Remove the stream option.`, { cause });
    return isForbidden(cause) || cause instanceof TopologyError ? explainRefusal(cause, action) : undefined;
  }

  enter(state: 'starting' | 'paused'): void {
    this.#set(state, undefined);
  }

  standBy(): void {
    if (this.state !== 'standby') this.log('info', 'stream.standby', 'stands by, since another process is the reader.');
    this.#set('standby', undefined);
  }

  read(offset: number): void {
    if (this.state !== 'reading') this.log('info', 'stream.reading', `reads from offset ${offset}.`);
    this.#set('reading', undefined);
  }

  /** The loss of a connection has been logged already. */
  interrupt(error: unknown, { isLogged }: { isLogged: boolean }): void {
    const isNew = this.state !== 'interrupted' || messageOf(error) !== messageOf(this.failure);
    if (isLogged && isNew)
      this.log('warn', 'listener.interrupted', `cannot read, and keeps trying. ${messageOf(error)}`, error);
    this.#set('interrupted', error);
  }

  log(level: 'info' | 'warn', event: LogEvent, text: string, error?: unknown): void {
    const { id: listenerId, stream: { reader } = {} } = this.#settings;
    const role = `${reader === undefined ? 'on' : `the reader ${quote(reader)} of`} the stream ${quote(this.#stream)}`;
    this.#logger[level](`Listener ${quote(listenerId)}, ${role}, ${text}`, {
      event,
      listenerId,
      queue: this.#stream,
      error,
    });
  }

  #set(state: ReaderStatus['state'], failure: unknown): void {
    this.state = state;
    this.failure = failure;
    this.hasBeenUp ||= state === 'reading' || state === 'standby';
    this.changes.notify();
  }
}
