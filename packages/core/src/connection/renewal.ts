import { realTime, type Timer } from '../support/clock';
import { LONGEST_TIMER, SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { messageOf, quote } from '../support/text';
import { ignore } from '../support/waiting';
import type { Endpoint } from './connection-options';
import type { Link } from './link';
import { askForLogin, type Login } from './login';

/** The owner of a link that is restored when it is lost. */
export interface RenewalObserver {
  renewed(): void;
  failed(error: unknown): void;
}

const MIN_PAUSE = 100;
const PAUSE_WITHOUT_DEADLINE = 2 * SECOND;
const UNANSWERED = 'The credentials function has not returned.';
const NOTHING_NEWER = 'No credentials that last longer were given.';

/**
 * Keeps a link's credentials valid, by asking for new ones whenever half of the remaining time has passed. It does not
 * wait for an earlier call, which may hang. At the expiry it cuts the link, as RabbitMQ does only from 4.3 on.
 */
export class Renewal {
  readonly #link: Link;
  readonly #endpoint: Endpoint;
  readonly #observer: RenewalObserver | undefined;
  #expiresAt = Infinity;
  /** By `realTime.now()`. */
  #deadline = Infinity;
  #followedAt = 0;
  #timer: Timer | undefined;
  /** Why the latest call has not renewed the credentials. */
  #problem: string | undefined;

  /** Without an observer nobody would reconnect, so another user's credentials do not end the link early. */
  constructor(link: Link, endpoint: Endpoint, observer: RenewalObserver | undefined) {
    this.#link = link;
    this.#endpoint = endpoint;
    this.#observer = observer;
    link.changes.subscribe(() => link.isOpen || this.#timer?.cancel());
  }

  /** Follows the credentials that the link has from now on. */
  follow({ expiresAt, lifetime }: Login): void {
    const left = expiresAt - realTime.date();
    this.#expiresAt = expiresAt;
    this.#followedAt = realTime.now();
    // If the broker takes credentials that look expired, this machine's clock is ahead, and says nothing about them.
    this.#deadline = realTime.now() + Math.min(lifetime, left > 0 ? left : Infinity);
    this.#problem = undefined;
    this.#timer?.cancel();
    if (expiresAt !== Infinity) this.#schedule();
  }

  #schedule(): void {
    const left = this.#deadline - realTime.now();
    const age = realTime.now() - this.#followedAt;
    const pause =
      left === Infinity ? Math.max(PAUSE_WITHOUT_DEADLINE, age / 10) : Math.min(left, Math.max(MIN_PAUSE, left / 2));
    this.#timer = realTime.after(Math.ceil(Math.min(pause, LONGEST_TIMER)), () => this.#check(), false);
  }

  #check(): void {
    if (realTime.now() >= this.#deadline)
      return this.#link.cut(`The credentials have expired. ${this.#problem ?? NOTHING_NEWER}`);
    if (this.#problem === UNANSWERED) this.#fail(new ConnectionError(UNANSWERED));
    this.#problem = UNANSWERED;
    this.#schedule();
    askForLogin(this.#endpoint).then(
      (login) => this.#link.isOpen && this.#offer(login),
      (error: unknown) => this.#link.isOpen && this.#fail(error),
    );
  }

  #offer(login: Login | undefined): void {
    const link = this.#link;
    if (!login || login.username !== link.username) {
      this.#problem = `The credentials are now those of ${login ? `the user ${quote(login.username)}` : 'a certificate'}.`;
      if (this.#observer) link.cut(this.#problem);
    } else if (login.expiresAt <= this.#expiresAt) {
      // No failure: many token clients give out a cached token until shortly before it expires.
      this.#problem = NOTHING_NEWER;
    } else {
      // They count from now, not from the answer, which a broker with an alarm gives only once that has cleared.
      this.follow(login);
      link.updateSecret(login.password).then(() => this.#observer?.renewed(), ignore);
    }
  }

  #fail(error: unknown): void {
    this.#problem = messageOf(error);
    this.#observer?.failed(error);
  }
}
