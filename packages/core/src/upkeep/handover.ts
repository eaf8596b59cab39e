import { isForbidden } from '../connection/broker-error';
import type { Channel } from '../connection/channel';
import type { Link } from '../connection/link';
import { arrivalOf } from '../delay/arrival';
import { DelayNames, handoverDeclarations, levelDeclarations } from '../delay/delay-levels';
import type { DelayRouter } from '../delay/delay-router';
import { HeaderNames } from '../message/header-names';
import type { WireMessage } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';
import { describeDestination, PublishError, UnroutableError } from '../publishing/publish-error';
import type { Publisher } from '../publishing/publisher';
import type { Clock } from '../support/clock';
import { MINUTE, SECOND } from '../support/duration';
import type { Log } from '../support/log';
import { ignore, sleep, until } from '../support/waiting';
import { DELAYED_EXCHANGE_TYPE } from '../topology/declarations';
import { exists, mayWrite } from '../topology/lookups';
import type { Topology } from '../topology/topology';
import { delayedCopy } from './delayed-copy';

/** A message expires from its queue only while no consumer holds it. */
const PREFETCH = 250;
/** Clocks differ a little, so a message that seems early by less than this just waits here. */
const HELD_UNTIL_DUE = SECOND;
const WAIT_FOR_ROOM = 15 * SECOND;
const INTERVAL = 5 * SECOND;
const LONGEST_PAUSE = 10 * MINUTE;

interface HandoverParts {
  readonly topology: Topology;
  readonly router: Pick<DelayRouter, 'route'>;
  readonly publisher: Pick<Publisher, 'publish'>;
  readonly logger: Log;
  readonly clock: Clock;
}

interface Consumers {
  readonly channel: Channel;
  /** The tag for each exchange. */
  readonly tags: Map<string, string>;
}

/**
 * Publishes delayed messages when they are due, so that one which matches no binding comes back, and can be kept. What
 * it fails to publish, or does not take in time, the broker routes by itself.
 */
export class Handover {
  readonly #parts: HandoverParts;
  /** Whether each exchange that was asked for has its queue. */
  readonly #opened = new Map<string, Promise<boolean>>();
  readonly #served = new Set<string>();
  readonly #inHand = new Set<Promise<void>>();
  #consumers: Consumers | undefined;
  #subscribing: Promise<void> = Promise.resolve();
  #isStopped = false;

  constructor(parts: HandoverParts) {
    this.#parts = parts;
  }

  /**
   * Until the signal aborts, it renews the consumers. It also serves the exchanges that the application defines, once
   * anyone in the virtual host hands messages over: their sender may be gone.
   */
  async run(signal: AbortSignal): Promise<void> {
    const { topology } = this.#parts;
    this.#isStopped = false;
    let [isInUse, isAllowed, pause, nextLook] = [false, true, 0, 0];
    while (!signal.aborted) {
      const { link, registry, restorations } = topology;
      const defined = registry.all().exchanges.filter(({ definition }) => definition);
      if (link && performance.now() >= nextLook) {
        // The broker logs an error for each check of a missing queue, so the checks grow further apart.
        pause = Math.min(LONGEST_PAUSE, 2 * pause || SECOND);
        nextLook = performance.now() + pause;
        if (defined.length > 0) isInUse ||= await exists(link, 'queue', DelayNames.unmatched).catch(() => false);
      }
      for (const { name } of link && isInUse ? defined : [])
        if (isAllowed && !signal.aborted)
          isAllowed = await this.open(name).then(
            () => true,
            (error) => !isForbidden(error),
          );
      await this.#subscribeInTurn();
      const timeout = link && !isInUse ? Math.min(INTERVAL, nextLook - performance.now()) : INTERVAL;
      await until(() => topology.restorations !== restorations, [topology.changes], {
        signal,
        timeout: Math.max(1, timeout),
      });
    }
  }

  /** Serves this exchange from now on. False if its messages cannot be handed over. */
  open(exchange: string): Promise<boolean> {
    let opened = this.#opened.get(exchange);
    if (!opened) this.#opened.set(exchange, (opened = this.#open(exchange)));
    opened.catch(() => this.#opened.delete(exchange));
    return opened;
  }

  /** Finishes the messages in hand. The others go back to their queues with the connection. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all([this.#subscribing, ...this.#inHand]);
    const { channel, tags } = this.#consumers ?? {};
    // The queue answers a cancel only after the acks before it.
    for (const tag of tags?.values() ?? []) await channel!.cancel(tag).catch(ignore);
    await channel?.close();
  }

  async #open(exchange: string): Promise<boolean> {
    const { topology } = this.#parts;
    const { internal, type } = topology.registry.exchanges.get(exchange) ?? {};
    const owned = { owner: 'a delayed message', mode: topology.mode };
    // Definitions that were imported for an earlier format have no such queue.
    const isPossible = async (link: Link) =>
      (owned.mode !== 'check' || (await exists(link, 'queue', DelayNames.handoverOf(exchange)))) &&
      mayWrite(link, exchange, DelayNames.unmatched);
    if (internal || type === DELAYED_EXCHANGE_TYPE || !(await topology.withLink(isPossible))) return false;
    await topology.add(levelDeclarations(1, 'normal', owned));
    await topology.add(handoverDeclarations(exchange, owned));
    this.#served.add(exchange);
    await this.#subscribeInTurn();
    return true;
  }

  /** Makes the consumers that are missing, such as after a lost link or a deleted queue. */
  #subscribeInTurn(): Promise<void> {
    return (this.#subscribing = this.#subscribing.then(() => this.#subscribe()).catch(ignore));
  }

  async #subscribe(): Promise<void> {
    const { link } = this.#parts.topology;
    if (!link || this.#isStopped || this.#served.size === 0) return;
    if (!this.#consumers?.channel.isOpen) {
      this.#consumers = { channel: await link.openChannel(), tags: new Map() };
      await this.#consumers.channel.prefetch(PREFETCH);
    }
    const { channel, tags } = this.#consumers;
    for (const exchange of this.#served) {
      const queue = DelayNames.handoverOf(exchange);
      // A refusal would close the channel of all the others.
      if (tags.has(exchange) || !(await exists(link, 'queue', queue))) continue;
      const receive = (wire: WireMessage | null) => {
        if (!wire) return void tags.delete(exchange);
        if (this.#isStopped) return;
        const done = this.#deliver(wire, exchange)
          .then(
            () => channel.ack(wire, false),
            () => channel.nack(wire, false),
          )
          .then(() => void this.#inHand.delete(done));
        this.#inHand.add(done);
      };
      try {
        tags.set(exchange, await channel.consume(queue, { noAck: false }, receive));
      } catch (error) {
        if (isForbidden(error)) this.#served.delete(exchange);
        throw error;
      }
    }
  }

  async #deliver(wire: WireMessage, exchange: string): Promise<void> {
    const { topology, router, publisher, clock } = this.#parts;
    const { headers, dueAt = 0 } = arrivalOf(wire, '', clock);
    const message = delayedCopy(wire, exchange, { headers });
    // With no deadline: under an alarm, a copy that was given up would still arrive later.
    const publish = (outgoing: Outgoing) => publisher.publish(outgoing, Infinity);
    if (dueAt > 0) await sleep(Math.min(dueAt - clock.date(), HELD_UNTIL_DUE), undefined, clock);
    if (dueAt > clock.date()) {
      if (dueAt - clock.date() > HELD_UNTIL_DUE) topology.warnings.add(EARLY);
      return publish(await router.route(message, dueAt - clock.date()));
    }
    try {
      await publish(message);
    } catch (error) {
      if (!(error instanceof UnroutableError)) throw error;
      try {
        await publish(unmatchedCopy(message, clock));
      } catch (failure) {
        if (!(failure instanceof PublishError && failure.outcome === 'refused')) throw failure;
        // Left to the broker, it would be dropped.
        topology.warnings.add(NOT_STORED);
        return publish(await router.route(message, WAIT_FOR_ROOM));
      }
      this.#parts.logger.error(
        `A delayed message to ${describeDestination(exchange, message.routingKey)} matched no binding, and is kept in ` +
          `${DelayNames.unmatched}. Bind a queue for that key, and run "leveret dlq replay ${DelayNames.unmatched}".`,
        { event: 'delay.unmatched', queue: DelayNames.unmatched, messageId: message.properties.messageId },
      );
    }
  }
}

const EARLY =
  'A delayed message left the delay levels early, and was sent back to wait. A policy with message-ttl or a length ' +
  'limit probably applies to them. Run "leveret check" with --management-url.';

const NOT_STORED =
  `A delayed message matched no binding, could not be stored in ${DelayNames.unmatched}, and was sent back to wait. ` +
  'A policy with a length limit probably applies to that queue. Replay or purge its messages, or raise the limit.';

/** It has the headers of a parked message, so that the same tools can read it. */
function unmatchedCopy({ exchange, routingKey, body, properties }: Outgoing, clock: Clock): Outgoing {
  const headers = {
    ...properties.headers,
    [HeaderNames.originalExchange]: exchange,
    [HeaderNames.originalRoutingKey]: routingKey,
    [HeaderNames.exceptionMessage]: `No binding matched for ${describeDestination(exchange, routingKey)}.`,
    [HeaderNames.failedAt]: new Date(clock.date()).toISOString(),
  };
  return { exchange: DelayNames.unmatched, routingKey, body, properties: { ...properties, headers, deliveryMode: 2 } };
}
