import type { LinkSource } from '../../connection/connection';
import type { DelayRouter } from '../../delay/delay-router';
import { RetryNames } from '../../delay/retry-queues';
import type { Outgoing } from '../../publishing/outgoing';
import { PublishError } from '../../publishing/publish-error';
import type { Publisher } from '../../publishing/publisher';
import { SECOND } from '../../support/duration';
import type { Logger } from '../../support/logger';
import { messageOf, quote } from '../../support/text';
import { backoff, sleep } from '../../support/waiting';
import type { Declarations } from '../../topology/declarations';
import type { Topology } from '../../topology/topology';
import { deadLetterCopy, parkedCopy, retryCopy } from './copies';
import type { DeliverySource } from './envelope';
import { parkingQueueOf } from './queue-plan';
import type { ReceivedDelivery } from './received-delivery';

const MAX_PAUSE = 5 * SECOND;
/** A copy that takes longer to confirm shows in `health()`. */
const SLOW = 5 * SECOND;

interface Pending {
  readonly since: number;
  readonly target: string;
  failure?: string;
}

/** Stores a failed message elsewhere, and then acks it. Each gives false if it has gone back to the broker instead. */
export interface Copies {
  retry(delivery: ReceivedDelivery, wait: number): Promise<boolean>;
  park(delivery: ReceivedDelivery, error: unknown): Promise<boolean>;
  /** Rejects with the PublishError if the dead-letter exchange will not take it. */
  deadLetter(delivery: ReceivedDelivery, error: unknown, exchange: string, routingKey: string): Promise<boolean>;
}

export interface CopyContext {
  readonly topology: Topology;
  readonly publishing: LinkSource;
  /** Apart from the template's, so that a full send buffer holds up no retry or parking. */
  readonly copies: Publisher;
  readonly delays: DelayRouter;
  readonly logger: Required<Logger>;
}

/** Sends the copies. The original is acked only once its copy is confirmed, and until then that is tried again. */
export class Copier implements Copies {
  readonly #context: CopyContext;
  readonly #listenerId: string;
  readonly #pending = new Set<Pending>();
  /** By consumer: before a new one, the queue may have been made anew, without its way back from a retry. */
  readonly #declared = new WeakMap<DeliverySource, Map<string, Promise<void>>>();

  constructor(context: CopyContext, listenerId: string) {
    this.#context = context;
    this.#listenerId = listenerId;
  }

  get problem(): string | undefined {
    for (const { since, target, failure } of this.#pending) {
      const why =
        failure ??
        this.#context.publishing.problem ??
        (performance.now() - since > SLOW && 'The broker does not confirm it.');
      if (why) return `A failed message cannot be moved to ${quote(target)}, and stays in its queue. ${why}`;
    }
    return undefined;
  }

  retry(delivery: ReceivedDelivery, wait: number): Promise<boolean> {
    const {
      queue,
      envelope: { source },
    } = delivery;
    // A wait that a handler named could be any, and a queue for each would have no end.
    const isPlanned = source.plan.brokerWaits.includes(wait);
    const target = isPlanned ? RetryNames.waiting(queue, wait) : RetryNames.exit(queue);
    return this.#move(delivery, target, async (isRepeat) => {
      await this.#declare(source, target, isPlanned ? source.plan.retryAfter(wait) : source.plan.wayBack, isRepeat);
      const copy = isPlanned
        ? retryCopy(delivery, RetryNames.entry(queue), wait)
        : await this.#context.delays.route(retryCopy(delivery, target), wait);
      await this.#publish(delivery, copy);
    });
  }

  park(delivery: ReceivedDelivery, error: unknown): Promise<boolean> {
    const target = parkingQueueOf(delivery.queue);
    const { source } = delivery.envelope;
    return this.#move(delivery, target, async (isRepeat) => {
      if (isRepeat) await this.#declare(source, target, source.plan.parking, true);
      await this.#publish(delivery, parkedCopy(delivery, error, target));
    });
  }

  deadLetter(delivery: ReceivedDelivery, error: unknown, exchange: string, routingKey: string): Promise<boolean> {
    const send = () => this.#publish(delivery, deadLetterCopy(delivery, error, exchange, routingKey));
    return this.#move(delivery, exchange || routingKey, send, (failure) => failure instanceof PublishError);
  }

  #move(
    delivery: ReceivedDelivery,
    target: string,
    store: (isRepeat: boolean) => Promise<void>,
    isFinal?: (failure: unknown) => boolean,
  ): Promise<boolean> {
    const { envelope } = delivery;
    const { source } = envelope;
    const pending: Pending = { since: performance.now(), target };
    return source.workload.copy(async () => {
      this.#pending.add(pending);
      try {
        for (let failures = 0; !source.isVoid; failures++) {
          try {
            await store(failures > 0);
            source.ack(envelope);
            return true;
          } catch (failure) {
            if (source.isVoid) return false;
            if (isFinal?.(failure)) throw failure;
            if (failures > 0) this.#report(pending, delivery, messageOf(failure));
          }
          // A stop allows for the one repeat that brings back a deleted helper queue.
          if (failures > 0 && !(await sleep(backoff(failures + 2, MAX_PAUSE), source.workload.stopping))) break;
        }
        source.abandon(envelope);
        return false;
      } finally {
        this.#pending.delete(pending);
      }
    });
  }

  #report(pending: Pending, delivery: ReceivedDelivery, failure: string): void {
    if (failure === pending.failure) return;
    pending.failure = failure;
    this.#context.logger.error(
      `Listener ${quote(this.#listenerId)} cannot move ${delivery.label} to ${quote(pending.target)}. It keeps the ` +
        `message, and keeps trying. ${failure}`,
    );
  }

  /** With no deadline: under an alarm, each copy given up would still arrive later. */
  #publish(delivery: ReceivedDelivery, copy: Outgoing): Promise<void> {
    return this.#context.copies.publish(copy, Infinity, delivery.envelope.source.signal);
  }

  #declare(source: DeliverySource, name: string, declarations: Declarations, afresh: boolean): Promise<void> {
    const declared = this.#declared.get(source) ?? new Map<string, Promise<void>>();
    this.#declared.set(source, declared);
    if (afresh || !declared.has(name)) declared.set(name, this.#context.topology.add(declarations));
    return declared.get(name)!;
  }
}
