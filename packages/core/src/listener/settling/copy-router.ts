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
import { isPromise } from '../../support/maybe-async';
import { until } from '../../support/waiting';
import type { Declarations } from '../../topology/declarations';
import type { Topology } from '../../topology/topology';
import { type CopyRoute, deadLetterCopy, differsFrom, parkedCopy, requeueCopy, retryCopy } from './message-copies';
import type { Bundle } from '../state/bundle';
import type { Attempt, HeldMessage, Window } from '../state/held-message';

const SMALLEST_FRAME = 4096;

export interface CopyRouterContext {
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
export class CopyRouter {
  readonly #context: CopyRouterContext;
  /** By consumer: before a new one, the queue may have been made anew, without its way back from a retry. */
  readonly #declared = new WeakMap<Window, Map<string, Promise<void>>>();
  readonly #parksByOwnExchange = new WeakSet<Window>();
  readonly #remainders = new Map<Bundle, { readonly members: HeldMessage[]; readonly stored: Promise<void> }>();
  #levelsRefusedAt = -Infinity;

  constructor(context: CopyRouterContext) {
    this.#context = context;
  }

  /** Whether waits have to be made up of the listener's own, for lack of the delay levels. */
  get lacksLevels(): boolean {
    return performance.now() - this.#levelsRefusedAt < MINUTE;
  }

  async toWait(message: HeldMessage, wait: Wait, isRepeat: boolean): Promise<void> {
    const { brokerWaits, dueQueue } = message.plan;
    // A wait that a handler named could be any, and a queue for each would have no end. With declare: false, nothing
    // says that the levels lead back to this queue, so they are not used by choice.
    const isBetterInLevels = !!dueQueue || jumpsTheQueue(message.wire.properties.priority);
    const wantsLevels =
      !brokerWaits.includes(wait.millis) || (isBetterInLevels && this.#context.topology.mode !== 'check');
    if (wantsLevels && (!this.lacksLevels || brokerWaits.length === 0)) {
      try {
        return await this.#throughLevels(message, wait);
      } catch (error) {
        if (brokerWaits.length === 0 || !(error instanceof TopologyError || isForbidden(error))) throw error;
        this.#levelsRefusedAt = performance.now();
      }
    }
    await this.#throughOwnQueue(message, wait, isRepeat);
  }

  /** The members of a producer batch that are given back in one go share a copy. */
  toBack(message: HeldMessage): Promise<void> {
    if (message.index === undefined) return this.#toBack([message]);
    const bundle = message.bundle!;
    if (!this.#remainders.has(bundle)) {
      const members: HeldMessage[] = [];
      const stored = Promise.resolve().then(() => {
        this.#remainders.delete(bundle);
        return this.#toBack(members.sort((a, b) => a.index! - b.index!));
      });
      this.#remainders.set(bundle, { members, stored });
    }
    const { members, stored } = this.#remainders.get(bundle)!;
    members.push(message);
    return stored;
  }

  async #toBack(messages: readonly HeldMessage[]): Promise<void> {
    const message = messages[0]!;
    const { window } = message;
    const exchange = RetryNames.exit(window.plan.name);
    await this.#declare(window, exchange, window.plan.wayBack, false);
    await this.#publish(window, { exchange }, (route) => {
      const copy = requeueCopy(messages, route);
      const mayDiffer = window.plan.acknowledgeMode === 'none' || window.plan.deliveryLimit.isInDanger(message.wire);
      if (!mayDiffer && differsFrom(message, copy)) throw new Error('A copy would lack its userId, or a header.');
      return copy;
    });
  }

  async toParking(attempt: Attempt, error: unknown, isRepeat: boolean): Promise<void> {
    const { window } = attempt.held;
    const { plan } = window;
    const name = plan.parkingName;
    const through = (exchange: string) =>
      this.#publish(window, { exchange, routingKey: name }, (route) => parkedCopy(attempt, route, error), name);
    const throughOwnExchange = async () => {
      await this.#declare(window, `exchange ${name}`, plan.parkingEntry, isRepeat);
      await through(name);
      this.#parksByOwnExchange.add(window);
    };
    if (isRepeat || !plan.parks) await this.#declare(window, name, { queues: [plan.parkingQueue] }, isRepeat);
    if (!isRepeat && this.#parksByOwnExchange.has(window)) return throughOwnExchange();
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

  toDeadLetter(attempt: Attempt, error: unknown, exchange: string, routingKey: string): Promise<void> {
    return this.#publish(attempt.held.window, { exchange, routingKey }, (route) =>
      deadLetterCopy(attempt, route, error),
    );
  }

  async #throughLevels(message: HeldMessage, { millis, failures }: Wait): Promise<void> {
    const { window } = message;
    const { dueQueue } = window.plan;
    const destination = dueQueue ? ({ target: 'queue', name: dueQueue } as const) : returnTo(window.plan.name);
    await this.#publish(window, { exchange: RetryNames.exit(window.plan.name) }, (route) =>
      this.#context.delays.route(
        retryCopy(message, route, { failures, dueAt: message.clock.date() + millis }),
        millis,
        destination,
      ),
    );
  }

  /** With no queue for this very wait it takes the nearest, and a message that comes back early waits again. */
  async #throughOwnQueue(message: HeldMessage, { millis, failures }: Wait, isRepeat: boolean): Promise<void> {
    const { window } = message;
    const { brokerWaits } = window.plan;
    const wait = Math.max(Math.min(...brokerWaits), ...brokerWaits.filter((each) => each <= millis));
    const name = RetryNames.waiting(window.plan.name, wait);
    await this.#declare(window, name, window.plan.retryAfter(wait), isRepeat);
    const copy = (route: CopyRoute) =>
      retryCopy(message, route, { failures, wait, dueAt: message.clock.date() + millis });
    await this.#publish(window, { exchange: RetryNames.entry(window.plan.name) }, copy, name);
  }

  /** With no deadline: under an alarm, each copy given up would still arrive later. */
  async #publish(
    { signal }: Window,
    { exchange, routingKey }: Omit<CopyRoute, 'frameMax'>,
    copy: (route: CopyRoute) => Outgoing | Promise<Outgoing>,
    helper?: string,
  ): Promise<void> {
    const { publishing, copies, topology } = this.#context;
    if (!publishing.link) await until(() => !!publishing.link, [publishing.changes], { signal });
    signal.throwIfAborted();
    const made = copy({ exchange, routingKey, frameMax: publishing.link?.frameMax ?? SMALLEST_FRAME });
    try {
      await copies.publish(isPromise(made) ? await made : made, Infinity, signal);
    } catch (error) {
      const wasDeclared = helper && topology.mode !== 'check' && topology.registry.queues.has(helper);
      if (wasDeclared && error instanceof UnroutableError) topology.noteLostHelper(helper);
      throw error;
    }
  }

  #declare(window: Window, name: string, declarations: Declarations, afresh: boolean): Promise<void> {
    const declared = this.#declared.get(window) ?? new Map<string, Promise<void>>();
    this.#declared.set(window, declared);
    if (afresh || !declared.has(name)) {
      const done = this.#context.topology.add(declarations);
      declared.set(name, done);
      done.catch(() => declared.get(name) === done && declared.delete(name));
    }
    return declared.get(name)!;
  }
}
