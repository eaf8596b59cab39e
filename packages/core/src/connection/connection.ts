import { SECOND } from '../support/duration';
import type { Emits } from '../support/emitter';
import { ConnectionError } from '../support/errors';
import type { Log, LogFacts } from '../support/log';
import { messageOf } from '../support/text';
import { backoff, Changes, sleep, until } from '../support/waiting';
import { RefusedError } from './broker-error';
import type { Endpoint } from './connection-options';
import { dial } from './dial';
import type { Link } from './link';
import type { RenewalObserver } from './renewal';

/** Identifies the connection that an event is about. */
export interface ConnectionEvent {
  /** Sends use the `publishing` connection, and listeners use the `consuming` connection. */
  readonly connection: 'publishing' | 'consuming';
  /** The node's host and port. */
  readonly address: string;
}

/** The events of the publishing and consuming connections. */
export interface ConnectionEvents {
  /** The connection has opened, for the first time or after a reconnect. */
  connected: ConnectionEvent;
  /** The connection was lost. This event is not emitted when the application closes the connection itself. */
  disconnected: ConnectionEvent & { readonly error: ConnectionError };
  /** The broker has a resource alarm, and stops reading from the connection until the alarm clears. */
  blocked: ConnectionEvent & { readonly reason: string };
  /** The broker's alarm has cleared. */
  unblocked: ConnectionEvent;
}

/** Where links come from. */
export interface LinkSource {
  /** The open link, if there is one now. */
  readonly link: Link | undefined;
  /** Why it is of no use now, as a sentence. */
  readonly problem: string | undefined;
  readonly changes: Changes;
}

interface Settings {
  readonly role: ConnectionEvent['connection'];
  readonly name: string;
  readonly endpoints: readonly Endpoint[];
  readonly logger: Log;
  readonly events: Emits<ConnectionEvents>;
  /** Whether even a refusal of the first link is tried again. */
  readonly waitsOutRefusals?: boolean;
}

/** Short enough to be back within a second of the broker. */
const MAX_PAUSE = 600;
const MAX_PAUSE_WHEN_REFUSED = 5 * SECOND;
/**
 * After a link that lasted less than this, the backoff is not reset. Otherwise a flapping link would cause a busy loop.
 */
const STEADY = 5 * SECOND;
const NOT_CONNECTED = 'The application is not connected.';

/** Keeps one link to the broker open, trying each node in turn, from `open()` until `close()`. */
export class Connection implements LinkSource {
  readonly changes = new Changes();
  readonly #settings: Settings;
  #wanted: { readonly controller: AbortController; readonly loop: Promise<void> } | undefined;
  #link: Link | undefined;
  #problem = NOT_CONNECTED;
  #next = 0;
  readonly #renewals: RenewalObserver = {
    renewed: () => this.#log('info', 'has renewed its credentials.', { event: 'credentials.renewed' }),
    failed: (error) =>
      this.#log('warn', `could not renew its credentials, and keeps trying. ${messageOf(error)}`, {
        event: 'credentials.renewal-failed',
        error,
      }),
  };

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get link(): Link | undefined {
    return this.#link?.isOpen ? this.#link : undefined;
  }

  get problem(): string | undefined {
    const { link } = this;
    if (!link) return this.#problem;
    return link.blockedBy && `The broker at ${link.address} blocks publishing: ${link.blockedBy}.`;
  }

  /** Resolves at the first link. Rejects if the broker refuses that one, or at `close()`. */
  open(): Promise<void> {
    this.#problem = `No answer has come from ${this.#settings.endpoints.map(({ address }) => address).join(' or ')}.`;
    return new Promise((resolve, reject) => {
      const controller = new AbortController();
      const loop = this.#keepOpen(controller.signal, resolve).then(
        () => reject(new ConnectionError(NOT_CONNECTED)),
        reject,
      );
      this.#wanted = { controller, loop };
    });
  }

  async close(): Promise<void> {
    this.#wanted?.controller.abort();
    await this.#wanted?.loop;
    this.#problem = NOT_CONNECTED;
  }

  async #keepOpen(signal: AbortSignal, onOpen: () => void): Promise<void> {
    let hasConnected = false;
    for (let failures = 0; !signal.aborted; failures++) {
      const { link, errors } = await this.#tryEachNode(signal);
      const isRefused = !link && errors.every((error) => error instanceof RefusedError);
      if (link) {
        const since = performance.now();
        hasConnected = true;
        await this.#hold(link, signal, onOpen);
        if (performance.now() - since > STEADY) failures = 0;
      } else if (signal.aborted) {
        return;
      } else {
        const refusal = errors.find((error) => error instanceof RefusedError);
        if (refusal && !hasConnected && !this.#settings.waitsOutRefusals) throw refusal;
        const problem = errors.map(messageOf).join(' ');
        if (problem !== this.#problem)
          this.#log('warn', `is waiting for the broker, and keeps trying. ${problem}`, {
            event: 'connection.waiting',
            error: errors[0],
          });
        this.#problem = problem;
      }
      await sleep(backoff(failures, isRefused ? MAX_PAUSE_WHEN_REFUSED : MAX_PAUSE), signal);
    }
  }

  async #tryEachNode(signal: AbortSignal): Promise<{ link?: Link; errors: unknown[] }> {
    const { endpoints, name, role } = this.#settings;
    const errors: unknown[] = [];
    while (errors.length < endpoints.length && !signal.aborted) {
      // After a loss this starts at the next node, since the one that was in use is the likeliest to be down.
      const endpoint = endpoints[this.#next++ % endpoints.length]!;
      try {
        return { link: await dial(endpoint, `${name} (${role})`, signal, this.#renewals), errors };
      } catch (error) {
        errors.push(error);
      }
    }
    return { errors };
  }

  async #hold(link: Link, signal: AbortSignal, onOpen: () => void): Promise<void> {
    const { events, role } = this.#settings;
    const event = { connection: role, address: link.address };
    link.changes.subscribe(() => {
      if (!link.isOpen) return;
      const reason = link.blockedBy;
      if (reason) this.#log('warn', `is blocked by the broker: ${reason}.`, { event: 'connection.blocked' });
      else this.#log('info', 'is no longer blocked.', { event: 'connection.unblocked' });
      if (reason) events.emit('blocked', { ...event, reason });
      else events.emit('unblocked', event);
      this.changes.notify();
    });
    this.#link = link;
    this.#log('info', `is open to ${link.address}.`, { event: 'connection.opened' });
    onOpen();
    this.changes.notify();
    events.emit('connected', event);

    const isLost = await until(() => !link.isOpen, [link.changes], { signal });
    this.#link = undefined;
    const why = messageOf(link.failure).replace(/\.?$/, '.');
    if (isLost) this.#problem = `The connection to ${link.address} was lost: ${why}`;
    this.changes.notify();
    if (!isLost) return link.close();
    this.#log('warn', `to ${link.address} was lost, and will be restored: ${why}`, {
      event: 'connection.lost',
      error: link.failure,
    });
    events.emit('disconnected', { ...event, error: new ConnectionError(this.#problem, { cause: link.failure }) });
  }

  #log(level: 'info' | 'warn', text: string, facts: LogFacts): void {
    this.#settings.logger[level](`The ${this.#settings.role} connection ${text}`, facts);
  }
}
