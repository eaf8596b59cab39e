import { isRefusal } from '../../connection/broker-error';
import type { Link } from '../../connection/link';
import { SECOND } from '../../support/duration';
import { TopologyError } from '../../support/errors';
import { messageOf, quote } from '../../support/text';
import { backoff, sleep, until } from '../../support/waiting';
import { explainRefusal, isMissing } from '../../topology/declare';
import { Consumer, type ConsumerSetup } from './consumer';
import type { ListenerContext } from './listener-context';

const MAX_PAUSE = 800;

/** Keeps one queue consumed: when a consumer ends, for whatever reason, it gets a successor. */
export class Subscription {
  readonly #setup: ConsumerSetup;
  readonly #context: ListenerContext;
  /** The current one, and earlier ones that still have messages in hand. */
  readonly consumers = new Set<Consumer>();
  #current: Consumer | undefined;
  #lastFailure: string | undefined;

  constructor(setup: ConsumerSetup, context: ListenerContext) {
    this.#setup = setup;
    this.#context = context;
  }

  /** Why it is not consuming. */
  get problem(): string | undefined {
    const reason = this.#current ? this.#current.ended : 'It is starting.';
    return reason && `It is not consuming ${quote(this.#setup.plan.name)}. ${this.#lastFailure ?? reason}`;
  }

  /** Rejects if the first consumer is refused. Later ones are tried until the listener stops. */
  async start(): Promise<void> {
    const { topology } = this.#context;
    const link = await topology.withLink(async (link) => {
      await this.#subscribe(link);
      return link;
    }, this.#setup.workload.stopping);
    void this.#resubscribe(link);
  }

  async #resubscribe(first: Link): Promise<void> {
    const { topology, logger } = this.#context;
    const { workload, settings, plan } = this.#setup;
    const signal = workload.stopping;
    let lastLink = first;
    let lastTry = -Infinity;
    for (let failures = 0; ; failures++) {
      const consumer = this.#current!;
      if (!(await until(() => !!consumer.ended, [consumer.changes], { signal }))) return;
      if (performance.now() - lastTry > 5 * SECOND) failures = 0;
      if (!(await sleep(backoff(failures, MAX_PAUSE), signal))) return;
      if (lastLink.isOpen && !this.#lastFailure)
        logger.warn(`Listener ${quote(settings.id)}: ${this.problem} It will resume.`);
      if (!(await until(() => !!topology.link, [topology.changes], { signal }))) return;
      const { link = lastLink } = topology;
      lastTry = performance.now();
      try {
        // On a new link the whole topology has just been declared.
        if (link === lastLink) await topology.restoreQueue(link, plan.name);
        lastLink = link;
        await this.#subscribe(link);
        this.#lastFailure = undefined;
        if (!signal.aborted) logger.info(`Listener ${quote(settings.id)} consumes ${quote(plan.name)} again.`);
      } catch (error) {
        const failure = messageOf(error);
        if (failure !== this.#lastFailure && link.isOpen)
          logger.warn(`Listener ${quote(settings.id)} cannot resume yet. ${failure}`);
        this.#lastFailure = failure;
      }
    }
  }

  async #subscribe(link: Link): Promise<void> {
    const { workload, plan } = this.#setup;
    let consumer: Consumer;
    try {
      consumer = await Consumer.open(link, this.#setup).catch(async (error: unknown) => {
        if (!isMissing(error) || !plan.declaration) throw error;
        await this.#context.topology.restoreQueue(link, plan.name);
        return Consumer.open(link, this.#setup);
      });
    } catch (error) {
      throw this.#explain(error);
    }
    for (const each of this.consumers) if (each.isVoid) this.consumers.delete(each);
    this.consumers.add((this.#current = consumer));
    // The stop came while it was being opened, and has not seen it.
    if (workload.isStopping) await consumer.close();
  }

  #explain(cause: unknown): unknown {
    const { settings, plan } = this.#setup;
    const action = `${settings.owner} cannot consume the queue ${quote(plan.name)}`;
    if (isRefusal(cause, 'accessRefused') && cause.message.includes('exclusive use')) {
      const advice =
        'An exclusive consumer must be the only one. Stop the other, or use singleActiveConsumer on the queue.';
      return new TopologyError(`${action}: ${cause.message}. ${advice}`, { cause });
    }
    return explainRefusal(cause, action);
  }
}
