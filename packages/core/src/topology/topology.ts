import type { LinkSource } from '../connection/connection';
import type { Link } from '../connection/link';
import { formatDuration, SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import type { Log } from '../support/log';
import { RecentWarnings } from '../support/recent-warnings';
import { messageOf, quote } from '../support/text';
import { backoff, Changes, ignore, settled, sleep, until } from '../support/waiting';
import type { BindingDeclaration, Declarations, Owned } from './declarations';
import { declare, retire } from './declare';
import { ExclusiveQueues } from './exclusive-queues';
import { exists, isMissing, missingExchanges } from './lookups';
import { refuseLosses, warningsOf } from './mistakes';
import type { Registry } from './registry';

const TIMEOUT = 30 * SECOND;
/** The broker does not report that an exchange was deleted, and its queues just fall silent. So we poll. */
const CHECK_INTERVAL = 5 * SECOND;
const STALL = SECOND;
const BINDINGS_PER_CHECK = 100;

/** Keeps the broker as the registry wants it: at start, on each new link, and when something turns out to be gone. */
export class Topology implements LinkSource {
  readonly registry: Registry;
  readonly changes = new Changes();
  /** How the application's own definitions are applied. */
  readonly mode: Owned['mode'];
  readonly warnings: RecentWarnings;
  readonly exclusiveQueues: ExclusiveQueues;
  /** Counts the times that something may have come back: a link, or a deleted queue. */
  restorations = 0;
  readonly #connection: LinkSource;
  readonly #logger: Log;
  readonly #lastRepair = new Map<string, number>();
  /** The exchanges that were found missing, and have not been declared since. */
  readonly #deleted = new Set<string>();
  #running = new AbortController();
  #declaredOn: Link | undefined;
  #failure: string | undefined;
  #restoring: { readonly link: Link; readonly usable: Promise<void> } | undefined;
  #unanswered = new Set<string>();
  #toRebind: BindingDeclaration[] = [];
  #rebinding: Promise<unknown> | undefined;
  #declaringAll: Promise<unknown> | undefined;

  constructor(connection: LinkSource, logger: Log, { registry, mode }: Pick<Topology, 'registry' | 'mode'>) {
    this.registry = registry;
    this.#connection = connection;
    this.#logger = logger;
    this.mode = mode;
    this.warnings = new RecentWarnings(logger);
    this.exclusiveQueues = new ExclusiveQueues(registry, async () => {
      await Promise.all([this.#rebinding, this.#declaringAll]);
      return connection.link;
    });
    connection.changes.subscribe(() => this.changes.notify());
  }

  /** The consuming link, once the topology has been declared on it. */
  get link(): Link | undefined {
    return this.#declaredOn === this.#connection.link ? this.#declaredOn : undefined;
  }

  get problem(): string | undefined {
    return this.#connection.problem ?? (this.link ? this.#failure : this.#awaited);
  }

  /** Declares everything, rejecting if the broker refuses any of it, and from then on keeps it there. */
  async start({ watches = true } = {}): Promise<void> {
    const { signal } = (this.#running = new AbortController());
    const link = await this.#retrying(this.#connection, { signal }, async (link) => {
      await refuseLosses(this.registry.all(), this.registry, link);
      await this.#declareAll(link);
      for (const warning of warningsOf(this.registry)) this.#logger.warn(warning, { event: 'topology.warning' });
      return link;
    });
    this.#failure = undefined;
    this.#publish(link);
    if (watches) void this.#watch(signal);
  }

  stop(): void {
    this.#running.abort();
  }

  /** Runs `action` on the link, waiting for one if need be, and again on the next if that is lost meanwhile. */
  withLink<T>(action: (link: Link) => Promise<T>, signal: AbortSignal = this.#running.signal): Promise<T> {
    return this.#retrying(this, { signal, timeout: TIMEOUT }, action);
  }

  /** Declares, and remembers what the broker accepted. */
  async add(declarations: Declarations, signal?: AbortSignal): Promise<void> {
    await this.withLink(async (link) => {
      await refuseLosses(declarations, this.registry, link);
      await declare(link, declarations);
    }, signal);
    this.registry.add(declarations);
  }

  /** Resolves once nothing under way could make this binding again. */
  async forget(binding: BindingDeclaration): Promise<void> {
    this.registry.removeBinding(binding);
    await Promise.all([this.#rebinding, this.#restoring?.usable]);
  }

  noteLostHelper(name: string): void {
    this.warnings.add(
      `The helper queue ${quote(name)} was deleted, with any messages that it held, and has been declared again. If nobody ` +
        'deleted it, a policy with "expires" applies to it. Run "leveret check" with --management-url.',
    );
  }

  /** Brings back a queue with its bindings. */
  async restoreQueue(link: Link, name: string): Promise<void> {
    const { queues, bindings } = this.registry.around(
      (each) => each.target === 'queue' && each.destination === name,
      name,
    );
    await declare(link, { queues, bindings });
    this.restorations++;
    this.changes.notify();
  }

  /** Brings back an exchange that a send found missing, if it is ours. Never alone: unbound, it would swallow messages. */
  async restoreExchange(name: string): Promise<void> {
    const { link } = this;
    if (!link || !this.registry.exchanges.has(name)) return;
    this.#deleted.add(name);
    await this.#restore(link);
  }

  /** A send came back unroutable, which may mean that a queue or binding of ours was deleted. */
  repairRoute(exchange: string, routingKey: string): void {
    const { link, registry } = this;
    if (!link || (exchange === '' && !registry.queues.has(routingKey))) return;
    const route = exchange === '' ? `queue ${routingKey}` : `exchange ${exchange}`;
    if (performance.now() - (this.#lastRepair.get(route) ?? -Infinity) < CHECK_INTERVAL) return;
    this.#lastRepair.set(route, performance.now());
    // A queue that is meant to expire is not brought back by a message that may not even be for it.
    const mayExpire = (queue: string) => registry.queues.get(queue)?.arguments['x-expires'] !== undefined;
    const repair =
      exchange === ''
        ? this.restoreQueue(link, routingKey)
        : declare(
            link,
            registry.around((each) => each.source === exchange && !mayExpire(each.destination)),
          );
    repair.catch(ignore);
  }

  async #retrying<T>(
    source: LinkSource,
    limits: { signal: AbortSignal; timeout?: number },
    action: (link: Link) => Promise<T>,
  ): Promise<T> {
    const { signal, timeout } = limits;
    const deadline = performance.now() + (timeout ?? Infinity);
    for (;;) {
      await until(() => !!source.link, [source.changes], {
        signal,
        timeout: timeout && Math.max(0, deadline - performance.now()),
      });
      const { link } = source;
      if (signal.aborted) throw new ConnectionError('The operation was stopped before the broker answered.');
      if (!link)
        throw new ConnectionError(`The broker was unreachable for ${formatDuration(TIMEOUT)}. ${source.problem}`);
      try {
        return await action(link);
      } catch (error) {
        if (link.isOpen || !(error instanceof ConnectionError)) throw error;
      }
    }
  }

  async #watch(signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted; failures = this.#failure ? failures + 1 : 0) {
      const hasNewLink = () => this.#connection.link !== undefined && this.link === undefined;
      await until(hasNewLink, [this.changes], {
        signal,
        timeout: this.#failure ? backoff(failures + 2, CHECK_INTERVAL) : CHECK_INTERVAL,
      });
      const { link } = this.#connection;
      if (!link || signal.aborted) continue;
      if (hasNewLink() || this.#failure || (await this.#missesAnExchange(link))) await this.#restore(link);
      else await this.#rebindSome(link).then(() => this.#restoreUnbound(link));
      // Lets a closing link finish closing.
      await sleep(0, signal);
    }
  }

  /** Finds the queues that are gone; and an exchange that another application has brought back has only its bindings. */
  async #rebindSome(link: Link): Promise<void> {
    if (this.#toRebind.length === 0) this.#toRebind = this.registry.bindings.filter(({ mode }) => mode === 'declare');
    const bindings = this.#toRebind.splice(0, BINDINGS_PER_CHECK);
    for (const binding of bindings) {
      if (!this.registry.hasBinding(binding)) continue;
      await (this.#rebinding = this.#rebind(link, binding).catch(ignore));
    }
    // A process of an older version may have made them again.
    for (const binding of this.registry.retired)
      if (this.registry.isRetired(binding)) await (this.#rebinding = retire(link, binding).catch(ignore));
    // A binding that met the deletion of its exchange must be renewed, and whoever declares that next would not know.
    const sources = bindings.filter((each) => !each.definition && this.registry.hasBinding(each));
    if (await this.#missesAnyOf(link, new Set(sources.map(({ source }) => source)))) await this.#restore(link);
  }

  async #rebind(link: Link, binding: BindingDeclaration): Promise<void> {
    try {
      await link.borrow((channel) => channel.bind(binding));
    } catch (error) {
      const queue = binding.target === 'queue' ? this.registry.queues.get(binding.destination) : undefined;
      if (!isMissing(error) || !queue || queue.autoDelete || queue.arguments['x-expires'] !== undefined) return;
      await this.restoreQueue(link, queue.name);
      if (!queue.definition) return this.noteLostHelper(queue.name);
      this.#logger.warn(`The queue ${quote(queue.name)} of ${queue.owner} was deleted, and has been declared again.`, {
        event: 'topology.restored',
        queue: queue.name,
      });
    }
  }

  /** A parking queue has no binding to show that it is gone. */
  async #restoreUnbound(link: Link): Promise<void> {
    for (const { name, isHelper, mode } of this.registry.all().queues) {
      if (!isHelper || mode === 'check' || (await exists(link, 'queue', name).catch(() => true))) continue;
      if (this.registry.queues.has(name))
        await this.restoreQueue(link, name).then(() => this.noteLostHelper(name), ignore);
    }
  }

  #missesAnExchange(link: Link): Promise<boolean> {
    const { exchanges, bindings } = this.registry.all();
    const names = new Set([...exchanges, ...bindings.map(({ source }) => ({ name: source }))].map(({ name }) => name));
    for (const { name, autoDelete } of exchanges) if (autoDelete) names.delete(name);
    return this.#missesAnyOf(link, names);
  }

  async #missesAnyOf(link: Link, exchanges: ReadonlySet<string>): Promise<boolean> {
    const missing = await missingExchanges(link, [...exchanges]);
    for (const name of missing) this.#deleted.add(name);
    return missing.length > 0;
  }

  /**
   * What the broker refuses is left for the next round, and what it does not answer is left to finish by itself, so that
   * the listeners which it does not concern can run.
   */
  #restore(link: Link): Promise<void> {
    if (this.#restoring?.link === link) return this.#restoring.usable;
    const declared = this.#declareAll(link).then(() => undefined, messageOf);
    const finished = declared.then((failure) => {
      if (this.#restoring?.link === link) this.#restoring = undefined;
      if (!link.isOpen) return;
      if (failure && failure !== this.#failure)
        this.#logger.error(`The topology cannot be restored yet. ${failure}`, { event: 'topology.restore-failed' });
      this.#failure = failure;
    });
    const usable = untilStalled(finished, this.#unanswered).then((isFinished) => {
      if (!link.isOpen) return;
      if (!isFinished) this.#logger.warn((this.#failure = this.#awaited), { event: 'topology.restore-failed' });
      this.#publish(link);
    });
    this.#restoring = { link, usable };
    return usable;
  }

  #declareAll(link: Link): Promise<void> {
    if (link !== this.#declaredOn) this.registry.renameAnonymousQueues();
    const unanswered = (this.#unanswered = new Set());
    const declared = declare(link, this.registry.all(), { unanswered, deleted: [...this.#deleted] });
    this.#deleted.clear();
    this.#declaringAll = declared.catch(ignore);
    return declared;
  }

  get #awaited(): string {
    const [first] = this.#unanswered;
    const detail = first ? ` The broker has not answered about ${first}; if that lasts, its node may be down.` : '';
    return `The topology is being declared.${detail}`;
  }

  #publish(link: Link): void {
    this.#declaredOn = link;
    this.restorations++;
    this.changes.notify();
  }
}

/** Waits for as long as answers keep coming. Says whether the work has ended. */
async function untilStalled(work: Promise<void>, unanswered: ReadonlySet<string>): Promise<boolean> {
  for (let before = Infinity; unanswered.size !== before;) {
    before = unanswered.size;
    if (await settled(work, { timeout: STALL })) return true;
  }
  return false;
}
