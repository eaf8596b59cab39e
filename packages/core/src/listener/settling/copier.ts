import { isForbidden } from '../../connection/broker-error';
import { RetryNames } from '../../delay/retry-queues';
import { PublishError } from '../../publishing/publish-error';
import { SECOND } from '../../support/duration';
import { TopologyError } from '../../support/errors';
import type { Log } from '../../support/log';
import { messageOf, quote } from '../../support/text';
import { backoff, sleep } from '../../support/waiting';
import { CopySender, type CopySenderContext, type Wait } from './copy-sender';
import type { Envelope } from './envelope';
import type { ReceivedDelivery } from './received-delivery';
import { factsOf } from './reporter';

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
  /** For a message that has come before its time. It uses no attempt, and rejects if there is nowhere to wait. */
  postpone(delivery: ReceivedDelivery, wait: number): Promise<boolean>;
  /** To the back of its own queue. It makes one attempt, and after that the message is still ours. */
  renew(envelope: Envelope): Promise<boolean>;
  park(delivery: ReceivedDelivery, error: unknown): Promise<boolean>;
  /** Rejects with the PublishError if the dead-letter exchange will not take it. */
  deadLetter(delivery: ReceivedDelivery, error: unknown, exchange: string, routingKey: string): Promise<boolean>;
}

export interface CopyContext extends CopySenderContext {
  readonly logger: Log;
}

/** Sends the copies. The original is acked only once its copy is confirmed, and until then that is tried again. */
export class Copier implements Copies {
  readonly #context: CopyContext;
  readonly #listenerId: string;
  readonly #pending = new Set<Pending>();
  readonly #sender: CopySender;

  constructor(context: CopyContext, listenerId: string) {
    this.#context = context;
    this.#listenerId = listenerId;
    this.#sender = new CopySender(context);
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
    return this.#wait(delivery, { millis: wait, failures: delivery.attempt });
  }

  postpone(delivery: ReceivedDelivery, wait: number): Promise<boolean> {
    if (!this.#sender.lacksLevels) {
      this.#context.topology.warnings.add(
        `Retries or delayed messages reach ${quote(delivery.queue)} early, and are sent back to wait. A policy with ` +
          'message-ttl or a length limit applies to the waiting queues. Run "leveret check" with --management-url.',
      );
    }
    return this.#wait(
      delivery,
      { millis: wait, failures: delivery.attempt - 1 },
      (failure) => failure instanceof TopologyError || isForbidden(failure),
    );
  }

  async renew(envelope: Envelope): Promise<boolean> {
    const { source } = envelope;
    if (this.#context.publishing.problem) return false;
    return this.#asCopy(envelope, async () => {
      try {
        await this.#sender.toBack(envelope);
        source.ack(envelope);
        return true;
      } catch (failure) {
        this.#context.logger.debug(
          `Listener ${quote(this.#listenerId)} could not requeue by a copy. ${messageOf(failure)}`,
          { event: 'message.copy-failed', listenerId: this.#listenerId, queue: source.queue, error: failure },
        );
        return false;
      }
    });
  }

  park(delivery: ReceivedDelivery, error: unknown): Promise<boolean> {
    const send = (isRepeat: boolean) => this.#sender.toParking(delivery, error, isRepeat);
    return this.#move(delivery, delivery.envelope.source.plan.parkingName, send);
  }

  deadLetter(delivery: ReceivedDelivery, error: unknown, exchange: string, routingKey: string): Promise<boolean> {
    const send = () => this.#sender.toDeadLetter(delivery, error, exchange, routingKey);
    return this.#move(delivery, exchange || routingKey, send, (failure) => failure instanceof PublishError);
  }

  #wait(delivery: ReceivedDelivery, wait: Wait, isFinal?: (failure: unknown) => boolean): Promise<boolean> {
    const { queue, envelope } = delivery;
    const isPlanned = envelope.source.plan.brokerWaits.includes(wait.millis);
    const target = isPlanned ? RetryNames.waiting(queue, wait.millis) : RetryNames.exit(queue);
    return this.#move(delivery, target, (isRepeat) => this.#sender.toWait(envelope, wait, isRepeat), isFinal);
  }

  #asCopy(envelope: Envelope, work: () => Promise<boolean>): Promise<boolean> {
    return envelope.source.workload.copy(async () => {
      envelope.isMoving = true;
      try {
        return await work();
      } finally {
        envelope.isMoving = false;
      }
    });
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
    return this.#asCopy(envelope, async () => {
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
            if (failures > 0) this.#report(pending, delivery, failure);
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

  #report(pending: Pending, delivery: ReceivedDelivery, error: unknown): void {
    const failure = messageOf(error);
    if (failure === pending.failure) return;
    pending.failure = failure;
    this.#context.logger.error(
      `Listener ${quote(this.#listenerId)} cannot move ${delivery.label} to ${quote(pending.target)}. It keeps the ` +
        `message, and keeps trying. ${failure}`,
      { event: 'message.copy-failed', listenerId: this.#listenerId, ...factsOf(delivery), error },
    );
  }
}
