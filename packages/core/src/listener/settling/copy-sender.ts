import { isForbidden } from '../../connection/broker-error';
import type { LinkSource } from '../../connection/connection';
import { returnTo } from '../../delay/delay-levels';
import type { DelayRouter } from '../../delay/delay-router';
import { RetryNames } from '../../delay/retry-queues';
import { jumpsTheQueue } from '../../delay/waiting-queues';
import type { Outgoing } from '../../publishing/outgoing';
import { UnroutableError } from '../../publishing/publish-error';
import type { Publisher } from '../../publishing/publisher';
import { MINUTE } from '../../support/duration';
import { TopologyError } from '../../support/errors';
import { until } from '../../support/waiting';
import type { Declarations } from '../../topology/declarations';
import type { Topology } from '../../topology/topology';
import { type CopyRoute, deadLetterCopy, differsFrom, parkedCopy, renewedCopy, retryCopy } from './copies';
import type { DeliverySource, Envelope } from './envelope';
import type { ReceivedDelivery } from './received-delivery';

const SMALLEST_FRAME = 4096;

export interface CopySenderContext {
  readonly topology: Topology;
  readonly publishing: LinkSource;
  /** Apart from the template's, so that a full send buffer holds up no retry or parking. */
  readonly copies: Publisher;
  readonly delays: DelayRouter;
}

export interface Wait {
  readonly millis: number;
  /** The attempts that have failed. */
  readonly failures: number;
}

/**
 * Makes one attempt to store a copy: picks the route, declares what it needs, and resolves at the confirm. On a repeat
 * it declares again, since a helper may have been deleted.
 */
export class CopySender {
  readonly #context: CopySenderContext;
  /** By consumer: before a new one, the queue may have been made anew, without its way back from a retry. */
  readonly #declared = new WeakMap<DeliverySource, Map<string, Promise<void>>>();
  readonly #parksByOwnExchange = new WeakSet<DeliverySource>();
  #levelsRefusedAt = -Infinity;

  constructor(context: CopySenderContext) {
    this.#context = context;
  }

  /** Whether waits have to be made up of the listener's own, for lack of the delay levels. */
  get lacksLevels(): boolean {
    return performance.now() - this.#levelsRefusedAt < MINUTE;
  }

  async toWait(envelope: Envelope, wait: Wait, isRepeat: boolean): Promise<void> {
    const { brokerWaits, dueQueue } = envelope.source.plan;
    // A wait that a handler named could be any, and a queue for each would have no end. With declare: false, nothing
    // says that the levels lead back to this queue, so they are not used by choice.
    const isBetterInLevels = !!dueQueue || jumpsTheQueue(envelope.wire.properties.priority);
    const wantsLevels =
      !brokerWaits.includes(wait.millis) || (isBetterInLevels && this.#context.topology.mode !== 'check');
    if (wantsLevels && (!this.lacksLevels || brokerWaits.length === 0)) {
      try {
        return await this.#throughLevels(envelope, wait);
      } catch (error) {
        if (brokerWaits.length === 0 || !(error instanceof TopologyError || isForbidden(error))) throw error;
        this.#levelsRefusedAt = performance.now();
      }
    }
    await this.#throughOwnQueue(envelope, wait, isRepeat);
  }

  async toBack(envelope: Envelope): Promise<void> {
    const { source } = envelope;
    const exchange = RetryNames.exit(source.queue);
    await this.#declare(source, exchange, source.plan.wayBack, false);
    await this.#publish(source, { exchange }, (route) => {
      const copy = renewedCopy(envelope, route);
      const mayDiffer = source.acknowledgeMode === 'none' || source.plan.guard.isInDanger(envelope.wire);
      if (!mayDiffer && differsFrom(envelope, copy)) throw new Error('A copy would lack its userId, or a header.');
      return copy;
    });
  }

  async toParking(delivery: ReceivedDelivery, error: unknown, isRepeat: boolean): Promise<void> {
    const { source } = delivery.envelope;
    const { plan } = source;
    const name = plan.parkingName;
    const through = (exchange: string) =>
      this.#publish(source, { exchange, routingKey: name }, (route) => parkedCopy(delivery, route, error), name);
    const throughOwnExchange = async () => {
      await this.#declare(source, `exchange ${name}`, plan.parkingEntry, isRepeat);
      await through(name);
      this.#parksByOwnExchange.add(source);
    };
    if (isRepeat || !plan.parks) await this.#declare(source, name, { queues: [plan.parkingQueue] }, isRepeat);
    if (!isRepeat && this.#parksByOwnExchange.has(source)) return throughOwnExchange();
    try {
      await through('');
    } catch (refusal) {
      if (!isForbidden(refusal)) throw refusal;
      await throughOwnExchange().catch((failure: unknown) => {
        // If this route is open to the user, the first one's missing permission is not the cause.
        throw isForbidden(failure) || failure instanceof TopologyError ? refusal : failure;
      });
    }
  }

  toDeadLetter(delivery: ReceivedDelivery, error: unknown, exchange: string, routingKey: string): Promise<void> {
    return this.#publish(delivery.envelope.source, { exchange, routingKey }, (route) =>
      deadLetterCopy(delivery, route, error),
    );
  }

  async #throughLevels(envelope: Envelope, { millis, failures }: Wait): Promise<void> {
    const { source } = envelope;
    const { dueQueue } = source.plan;
    const destination = dueQueue ? ({ target: 'queue', name: dueQueue } as const) : returnTo(source.queue);
    await this.#publish(source, { exchange: RetryNames.exit(source.queue) }, (route) =>
      this.#context.delays.route(
        retryCopy(envelope, route, { failures, dueAt: envelope.clock.date() + millis }),
        millis,
        destination,
      ),
    );
  }

  /** With no queue for this very wait it takes the nearest, and a message that comes back early waits again. */
  async #throughOwnQueue(envelope: Envelope, { millis, failures }: Wait, isRepeat: boolean): Promise<void> {
    const { source } = envelope;
    const { brokerWaits } = source.plan;
    const wait = Math.max(Math.min(...brokerWaits), ...brokerWaits.filter((each) => each <= millis));
    const name = RetryNames.waiting(source.queue, wait);
    await this.#declare(source, name, source.plan.retryAfter(wait), isRepeat);
    const copy = (route: CopyRoute) =>
      retryCopy(envelope, route, { failures, wait, dueAt: envelope.clock.date() + millis });
    await this.#publish(source, { exchange: RetryNames.entry(source.queue) }, copy, name);
  }

  /** With no deadline: under an alarm, each copy given up would still arrive later. */
  async #publish(
    { signal }: DeliverySource,
    address: Omit<CopyRoute, 'frameMax'>,
    copy: (route: CopyRoute) => Outgoing | Promise<Outgoing>,
    helper?: string,
  ): Promise<void> {
    const { publishing, copies, topology } = this.#context;
    if (!publishing.link) await until(() => !!publishing.link, [publishing.changes], { signal });
    signal.throwIfAborted();
    const outgoing = await copy({ ...address, frameMax: publishing.link?.frameMax ?? SMALLEST_FRAME });
    await copies.publish(outgoing, Infinity, signal).catch((error: unknown) => {
      const wasDeclared = helper && topology.mode !== 'check' && topology.registry.queues.has(helper);
      if (wasDeclared && error instanceof UnroutableError) topology.noteLostHelper(helper);
      throw error;
    });
  }

  #declare(source: DeliverySource, name: string, declarations: Declarations, afresh: boolean): Promise<void> {
    const declared = this.#declared.get(source) ?? new Map<string, Promise<void>>();
    this.#declared.set(source, declared);
    if (afresh || !declared.has(name)) {
      const done = this.#context.topology.add(declarations);
      declared.set(name, done);
      done.catch(() => declared.get(name) === done && declared.delete(name));
    }
    return declared.get(name)!;
  }
}
