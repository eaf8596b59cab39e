import { isRefusal, messageOf, quote, sleep, type WireBinding } from '#internal';
import type { ListedBinding } from '../management.js';
import { bindingsOf, toWireBinding } from '../topology/listing.js';
import { Mover } from './mover.js';
import { whoHolds } from './rebuild-guards.js';
import { limitsAt, STOP_THEM } from './rebuild-obstacles.js';
import type { RebuildSite } from './rebuild-site.js';
import type { Target, Watch } from './steps.js';

/** For every node and channel to route by the new bindings, before the old ones are removed. */
const OVERLAP = 100;
/** For messages that were routed before the bindings were removed to arrive. */
const QUIET = 500;
const MAX_QUIET_ROUNDS = 4;
/** A process that still declares the queue creates it again within this time, and so shows itself. */
const COMEBACK = 250;

/**
 * Replaces a queue, and keeps its messages and bindings. It is the same hand-over twice: from the old queue to the holding
 * queue, and from there to the new one.
 *
 *     move the messages -> bind the other queue -> unbind this one -> move the rest -> delete this one
 *
 * The bindings switch only when the old messages are across, so those stay first. At every moment each binding leads to a
 * queue, and each message is in one. Any stage can be repeated, so after a kill it goes on from what the broker shows.
 */
export class Rebuild {
  readonly #site: RebuildSite;
  readonly #target: Target;
  readonly #watch: Watch;

  constructor(site: RebuildSite, target: Target, watch: Watch) {
    this.#site = site;
    this.#target = target;
    this.#watch = watch;
  }

  async run(): Promise<void> {
    const { names, wanted } = this.#site;
    try {
      await this.#run();
    } catch (cause) {
      // An error in this check must not hide the first error.
      const isKept = await this.#target.session.exists('queue', names.holding).catch(() => true);
      const state = isKept ? ` No message is lost: the holding queue ${quote(names.holding)} is kept.` : '';
      const reason = this.#watch.signal.aborted ? 'It was interrupted.' : messageOf(cause);
      throw new Error(
        `The rebuild of ${quote(wanted.name)} is not finished. ${reason}${state} Run "leveret apply" again to continue.`,
        { cause },
      );
    }
  }

  async #run(): Promise<void> {
    const { stage, wanted, names, holding: existingHolding } = this.#site;
    const { session } = this.#target;
    const { name: queue } = wanted;
    const { holding, entry, exit } = names;
    const limits = await limitsAt(this.#site, this.#target);
    const isQuorum = (name: string) =>
      (name === queue ? this.#site.queue?.type : this.#site.holdingDeclaration().arguments['x-queue-type']) ===
      'quorum';
    const moverOf = (from: string, exchange: string, to: string) =>
      new Mover(
        { queue, from, isFromQuorum: isQuorum(from), exchange, to, limits: limits[to === queue ? 'queue' : 'holding'] },
        this.#target,
        this.#watch,
      );

    if (stage === 'empty') {
      this.#begin(`creating ${quote(holding)}`);
      // One that an earlier rebuild has left would make the old queue look like the new one.
      await session.borrow((channel) => channel.deleteExchange(exit));
      await session.declare({ queues: [this.#site.holdingDeclaration(limits.queue.deadLetter)] });
      await this.#openRoute(entry, holding);
      await this.#handOver(moverOf(queue, entry, holding), queue, holding);
      await sleep(COMEBACK);
    }
    if (stage === 'empty' || stage === 'create') {
      this.#begin(`creating the new ${quote(queue)}`);
      await this.#create();
      await this.#openRoute(exit, queue);
    }
    if (stage === 'empty' || existingHolding) await this.#handOver(moverOf(holding, exit, queue), holding, queue);
    this.#begin('cleaning up');
    for (const name of [entry, exit]) await session.borrow((channel) => channel.deleteExchange(name));
  }

  async #handOver(mover: Mover, from: string, to: string): Promise<void> {
    const { session, management } = this.#target;
    this.#begin(`moving the messages of ${quote(from)} to ${quote(to)}`);
    await mover.catchUp();
    if (mover.hasSeenStraightTraffic) throw straightTraffic(from);

    this.#begin(`binding ${quote(to)}`);
    const bindings = await this.#bindingsOf(from);
    for (const each of bindings)
      await session.borrow((channel) => channel.bind({ ...toWireBinding(each), destination: to }));
    await sleep(OVERLAP);
    this.#begin(`unbinding ${quote(from)}`);
    for (const each of bindings) await unbind(each, { session, management });

    this.#begin(`moving the rest of ${quote(from)}`);
    await this.#drain(mover, from);
    this.#begin(`deleting ${quote(from)}`);
    await session.borrow((channel) => channel.deleteQueue(from));
  }

  /** Returns only when it has just seen the queue with no message, no holder, no consumer and no binding. */
  async #drain(mover: Mover, queue: string): Promise<void> {
    for (let round = 1; ; round++) {
      await mover.pass();
      await sleep(QUIET);
      const holder = await whoHolds(queue, this.#target, false);
      if (holder) throw new Error(holder);
      if ((await this.#bindingsOf(queue)).length > 0) throw new Error(`${quote(queue)} was bound again. ${STOP_THEM}`);
      const { ready = 0, consumers = 0 } = (await this.#target.session.queueInfo(queue, mover.window)) ?? {};
      if (consumers > 0) throw new Error(`${quote(queue)} has a new consumer. ${STOP_THEM}`);
      if (mover.hasSeenStraightTraffic || (ready > 0 && round === MAX_QUIET_ROUNDS)) throw straightTraffic(queue);
      if (ready === 0) return;
    }
  }

  async #create(): Promise<void> {
    const { wanted } = this.#site;
    await this.#target.session
      .borrow((channel) => channel.declareQueue(wanted))
      .catch((cause: unknown) => {
        if (!isRefusal(cause, 'preconditionFailed') || !cause.message.includes('inequivalent')) throw cause;
        throw new Error(`The old ${quote(wanted.name)} has come back. ${STOP_THEM}`, { cause });
      });
  }

  /** An exchange keeps the routing key. It is its own alternate, so that no policy can give it one that swallows a copy. */
  async #openRoute(name: string, queue: string): Promise<void> {
    const exchange = { name, type: 'fanout', durable: true, autoDelete: false, internal: false };
    const binding: WireBinding = { source: name, target: 'queue', destination: queue, key: '', arguments: {} };
    await this.#target.session.borrow(async (channel) => {
      await channel.declareExchange({ ...exchange, arguments: { 'alternate-exchange': name } });
      await channel.bind(binding);
    });
  }

  async #bindingsOf(queue: string): Promise<ListedBinding[]> {
    return bindingsOf(queue, await this.#target.management.bindings()).filter((each) => this.#site.isCarried(each));
  }

  #begin(stage: string): void {
    this.#watch.signal.throwIfAborted();
    this.#watch.onStep(`  ${stage}`);
  }
}

export function straightTraffic(queue: string): Error {
  return new Error(
    `Messages are being sent straight to ${quote(queue)}, through the default exchange. They could be confirmed and lost ` +
      `as it is deleted. ${STOP_THEM}`,
  );
}

/** Text has one type on the wire, so AMQP finds a binding whose arguments are all text. */
export async function unbind(
  binding: ListedBinding,
  { session, management }: Pick<Target, 'session' | 'management'>,
): Promise<void> {
  if (Object.values(binding.arguments).some((value) => typeof value !== 'string'))
    await management.unbindQueue(binding);
  else await session.borrow((channel) => channel.unbind(toWireBinding(binding)));
}
