import { BrokerError, isRefusal } from '../connection/broker-error';
import type { Channel } from '../connection/channel';
import type { LinkSource } from '../connection/connection';
import type { Link } from '../connection/link';
import type { Clock } from '../support/clock';
import { Deadlines } from '../support/deadlines';
import { isEncodingError } from '../support/errors';
import { messageOf } from '../support/text';
import { Changes, onAbort, sleep, until } from '../support/waiting';
import { isMissing } from '../topology/lookups';
import { ConfirmChannel } from './confirm-channel';
import type { Outgoing } from './outgoing';
import { NACKED, publishError, type PublishOutcome, unroutable } from './publish-error';
import { Send } from './send';
import { SendBuffer } from './send-buffer';
import { isRisky, suspectsOf } from './suspects';

export interface PublisherSettings {
  readonly source: LinkSource;
  readonly clock: Clock;
  /** Without one, the caller bounds how much it sends. */
  readonly buffer?: SendBuffer;
  /** A chance to bring back a missing exchange before its messages are refused. */
  readonly restoreExchange: (name: string) => Promise<void>;
  /** Its queues are meant to be full, so a nack casts no doubt on the channel. */
  readonly expectsNacks?: boolean;
  /** Makes it the publisher of requests, which are never sent twice. */
  readonly replies?: {
    /** Runs on each new channel, before anything is sent on it. */
    listen(channel: Channel): Promise<void>;
    areAwaited(): boolean;
  };
}

const PAUSE_AFTER_FAILURE = 100;
const RETIREMENT_AGE = 1000;
/** When more abandoned sends than this are still unconfirmed, their channel is closed to release them. */
const MAX_ABANDONED = 4096;

/** Sends messages in call order, on one channel at a time, and settles each by its confirm or its deadline. */
export class Publisher {
  /** Notified when it may have become idle. */
  readonly changes = new Changes();
  readonly #settings: PublisherSettings;
  readonly #deadlines: Deadlines;
  /** Publishing to a missing exchange closes the channel, so each is looked up before its first use. */
  readonly #knownExchanges = new Set(['']);
  /** These refused a message, so each one to them goes alone until one is accepted. */
  readonly #distrustedExchanges = new Set<string>();
  #waiting = new Set<Send>();
  readonly #inFlight = new Set<Send>();
  #channel: ConfirmChannel | undefined;
  #expected = 0;
  #isChannelSuspect = false;
  #channelSince = 0;
  #isPreparing = false;
  #isolated: Send | undefined;
  #lastFailure: string | undefined;

  constructor(settings: PublisherSettings) {
    this.#settings = settings;
    this.#deadlines = new Deadlines(settings.clock);
    settings.source.changes.subscribe(() => this.#pump());
  }

  get isIdle(): boolean {
    return this.#waiting.size === 0 && this.#inFlight.size === 0 && this.#expected === 0;
  }

  deadlineIn(millis: number): number {
    return this.#settings.clock.now() + millis;
  }

  /** Counts as busy until `call` has settled: it has a send coming. */
  async expect<T>(call: Promise<T>): Promise<T> {
    this.#expected++;
    try {
      return await call;
    } finally {
      this.#expected--;
      if (this.isIdle) this.changes.notify();
    }
  }

  /** `deadline` is by the clock's `now()`. Rejects with a PublishError, or throws one if the buffer is full. */
  publish(outgoing: Outgoing, deadline: number, signal?: AbortSignal): Promise<void> {
    const { buffer } = this.#settings;
    const bytes = buffer && !signal?.aborted ? SendBuffer.sizeOf(outgoing.body, outgoing.properties.headers) : 0;
    const full = bytes > 0 && buffer!.reserve(bytes);
    // Immediately, or a loop of sends would hold every rejected message until it ends.
    if (full) throw full;
    return this.#enqueue(outgoing, deadline, bytes, signal);
  }

  /** Like `publish`, for a message whose room in the buffer the caller holds. */
  publishReserved(outgoing: Outgoing, deadline: number, signal?: AbortSignal): Promise<void> {
    return this.#enqueue(outgoing, deadline, 0, signal);
  }

  #enqueue(outgoing: Outgoing, deadline: number, bytes: number, signal: AbortSignal | undefined): Promise<void> {
    if (signal?.aborted) return Promise.reject(publishError(outgoing, 'not-sent', 'it was aborted', signal.reason));
    return new Promise((resolve, reject) => {
      const send = new Send(outgoing, deadline, bytes, resolve, reject, this.#expire);
      this.#deadlines.add(send);
      if (signal) send.unsubscribe = onAbort(signal, () => this.#giveUp(send, 'it was aborted', signal.reason));
      if (this.#waiting.size > 0 || !this.#tryToWrite(send)) this.#waiting.add(send);
    });
  }

  /** Rejects whatever is unsettled. */
  abandonAll(reason: string, cause?: unknown): void {
    for (const send of [...this.#waiting, ...this.#inFlight]) this.#fail(send, send.outcomeIfAbandoned, reason, cause);
    this.#deadlines.rest();
  }

  readonly #expire = (send: Send): void => {
    const why = this.#settings.source.problem ?? this.#lastFailure ?? 'The broker has not answered.';
    this.#giveUp(send, `its time ran out. ${why}`);
  };

  #giveUp(send: Send, reason: string, cause?: unknown): void {
    const heldOthersUp = send.state === 'in-flight' || send.alone;
    this.#fail(send, send.outcomeIfAbandoned, reason, cause);
    const channel = this.#channel;
    if (channel && channel.unanswered - this.#inFlight.size > MAX_ABANDONED) void channel.channel.close();
    // Later, so that none is written which is about to be given up in the same breath.
    if (heldOthersUp) queueMicrotask(() => this.#pump());
  }

  #pump(): void {
    if (this.#isPreparing || this.#isolated || this.#channel?.hasRoom === false) return;
    for (const send of this.#waiting) {
      if (!this.#tryToWrite(send)) return;
      this.#waiting.delete(send);
    }
  }

  /** False if it has to wait. Whatever it waits for calls #pump. */
  #tryToWrite(send: Send): boolean {
    const { link } = this.#settings.source;
    const { exchange } = send.outgoing;
    const channel = this.#channel;
    if (!link || this.#isPreparing || this.#isolated) return false;
    if (!channel) return this.#prepare(() => this.#openChannel(link));
    if (!channel.hasRoom || !channel.channel.isOpen) return false;
    if (this.#isChannelSuspect && this.#settings.clock.now() - this.#channelSince > RETIREMENT_AGE)
      return this.#prepare(() => this.#retire(channel));
    if (!this.#knownExchanges.has(exchange)) return this.#prepare(() => this.#lookUp(link, exchange));
    send.alone ||=
      isRisky(send.outgoing, link.username, !!this.#settings.replies) || this.#distrustedExchanges.has(exchange);
    if (send.alone && this.#inFlight.size > 0) return false;
    // A request expires with its caller's patience, however long it has waited here.
    if (this.#settings.replies)
      send.outgoing.properties.expiration = String(Math.max(1, Math.ceil(send.deadline - this.#settings.clock.now())));
    try {
      channel.write(send);
    } catch (error) {
      // Anything else means that the channel is closing.
      if (!isEncodingError(error)) return false;
      this.#fail(send, 'not-sent', `its properties cannot be encoded (${error.message})`, error);
      return true;
    }
    send.state = 'in-flight';
    send.written = true;
    this.#inFlight.add(send);
    if (send.alone) this.#isolated = send;
    return true;
  }

  #prepare(step: () => Promise<void>): false {
    this.#isPreparing = true;
    this.#lastFailure = undefined;
    void step()
      .catch((error: unknown) => {
        this.#lastFailure = messageOf(error);
        return this.#settings.source.link && sleep(PAUSE_AFTER_FAILURE);
      })
      .then(() => {
        this.#isPreparing = false;
        this.#pump();
      });
    return false;
  }

  async #openChannel(link: Link): Promise<void> {
    const channel = await ConfirmChannel.open(link, {
      answered: (send, accepted) => this.#answered(send, accepted),
      progressed: () => this.#pump(),
      closed: (unanswered, refusal) => this.#closed(unanswered, refusal),
    });
    await this.#settings.replies?.listen(channel.channel);
    if (channel.channel.isOpen) this.#channel = channel;
    this.#channelSince = this.#settings.clock.now();
    this.#isChannelSuspect = false;
  }

  /** On 3.10, a channel that first meets a quorum queue during an election gets nothing but nacks from it ever after. */
  async #retire({ channel }: ConfirmChannel): Promise<void> {
    const hasLanded = await until(() => this.#inFlight.size === 0, [this.changes], { timeout: PAUSE_AFTER_FAILURE });
    if (hasLanded && !this.#settings.replies?.areAwaited()) await channel.close();
    this.#channelSince = this.#settings.clock.now();
  }

  async #lookUp(link: Link, exchange: string): Promise<void> {
    let refusal = await refusalToShow(link, exchange);
    if (isMissing(refusal)) {
      await this.#settings.restoreExchange(exchange);
      refusal = await refusalToShow(link, exchange);
    }
    if (!isMissing(refusal)) {
      if (refusal) this.#distrustedExchanges.add(exchange);
      return void this.#knownExchanges.add(exchange);
    }
    for (const send of this.#waiting) {
      if (send.outgoing.exchange === exchange) this.#fail(send, send.outcomeIfRefused, refusal.message, refusal);
    }
  }

  #answered(send: Send, accepted: boolean): void {
    if (send.alone) this.#distrustedExchanges.delete(send.outgoing.exchange);
    if (!accepted) {
      this.#isChannelSuspect = !this.#settings.expectsNacks;
      return this.#fail(send, send.outcomeIfRefused, NACKED);
    }
    if (!this.#settle(send)) return;
    if (send.returned === undefined) return send.resolve();
    send.reject(unroutable(send.outgoing, send.returned, send.outcomeIfRefused));
  }

  #closed(unanswered: readonly Send[], refusal: BrokerError | undefined): void {
    const fatal = refusal ? undefined : BrokerError.from(this.#channel?.link.failure);
    this.#channel = undefined;
    this.#isolated = undefined;
    const again = [...this.#inFlight];
    this.#inFlight.clear();
    for (const send of again) {
      send.state = 'waiting';
      send.inDoubt ||= !refusal;
      send.returned = undefined;
    }
    this.#waiting = new Set([...again, ...this.#waiting]);
    if (refusal) this.#blame(suspectsOf(refusal, unanswered), refusal);
    // The broker closed the whole connection, which may have been for one of these, or for anything else on it.
    for (const send of fatal ? again : []) {
      if (send.alone) this.#fail(send, 'unknown', `the broker closed the connection: ${fatal!.message}`, fatal);
      send.alone = true;
    }
    for (const send of this.#settings.replies ? again : []) {
      this.#fail(send, 'unknown', 'the channel for its reply was lost, and a request is never sent twice', refusal);
    }
    // When the whole link is closing, that is known only once its channels have closed.
    queueMicrotask(() => this.#pump());
  }

  #blame(suspects: readonly Send[], refusal: BrokerError): void {
    const last = suspects.at(-1);
    if (!last) return;
    if (isMissing(refusal) && !last.hasMissed) {
      last.hasMissed = true;
      this.#knownExchanges.delete(last.outgoing.exchange);
      // The earlier ones may have been routed just before it was deleted.
      for (const send of suspects) send.inDoubt ||= send !== last;
    } else if (suspects.length > 1) {
      for (const send of suspects) send.alone = true;
    } else {
      if (isRefusal(refusal, 'accessRefused')) this.#distrustedExchanges.add(last.outgoing.exchange);
      this.#fail(last, last.outcomeIfRefused, refusal.message, refusal);
    }
  }

  #fail(send: Send, outcome: PublishOutcome, reason: string, cause?: unknown): void {
    if (this.#settle(send)) send.reject(publishError(send.outgoing, outcome, reason, cause));
  }

  /** False if it was settled before. */
  #settle(send: Send): boolean {
    if (send.state === 'settled') return false;
    (send.state === 'waiting' ? this.#waiting : this.#inFlight).delete(send);
    send.state = 'settled';
    if (this.#isolated === send) this.#isolated = undefined;
    this.#deadlines.remove(send);
    if (send.bytes > 0) this.#settings.buffer!.release(send.bytes);
    send.unsubscribe?.();
    if (this.#inFlight.size === 0) this.changes.notify();
    return true;
  }
}

/** Why the broker will not show an exchange, if it will not: it is missing, or the user may not check it. */
async function refusalToShow(link: Link, exchange: string): Promise<BrokerError | undefined> {
  try {
    await link.borrow((channel) => channel.checkExchange(exchange));
    return undefined;
  } catch (error) {
    if (isMissing(error) || isRefusal(error, 'accessRefused')) return error;
    throw error;
  }
}
