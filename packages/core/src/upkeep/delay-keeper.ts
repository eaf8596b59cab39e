import { isForbidden } from '../connection/broker-error';
import type { Link } from '../connection/link';
import { MINUTE, SECOND } from '../support/duration';
import type { Log } from '../support/log';
import { messageOf } from '../support/text';
import { ignore, sleep, until } from '../support/waiting';
import { declare } from '../topology/declare';
import { exists, missingExchanges } from '../topology/lookups';
import type { Topology } from '../topology/topology';
import {
  DelayNames,
  type Destination,
  type Lane,
  levelDeclarations,
  MAX_LEVELS,
  OLD_SINK_BINDING,
} from '../delay/delay-levels';
import type { DelayRouter } from '../delay/delay-router';
import type { KeyProbe } from '../delay/key-probe';
import { rescue, type RescueParts } from './rescue';

const INTERVAL = 5 * SECOND;
const MAX_PAUSE = MINUTE;
/** Lets what is being declared finish first. */
const SETTLING = 200;
const MAX_WATCHED = 100;
const OWNED = { owner: 'the delayed messages', mode: 'declare' } as const;

interface KeeperParts extends RescueParts {
  readonly topology: Topology;
  readonly router: DelayRouter;
  readonly probe: KeyProbe;
  readonly logger: Log;
}

/**
 * Looks after the delayed messages of a virtual host, whoever sent them: their sender may be long gone. It repairs the
 * levels, and delivers what fell due while its destination was deleted. It does nothing where delays were never used.
 */
export class DelayKeeper {
  readonly #parts: KeeperParts;
  #lastPass: Promise<unknown> | undefined;
  #isInUse = false;
  #roundsUnused = 0;
  #isRepairDue = false;
  /** The levels' exchanges, as of the last repair. */
  #exchanges: readonly string[] = [];
  #stuck = { count: 0, missing: [] as readonly Destination[], pause: 0, nextLook: 0 };

  constructor(parts: KeeperParts) {
    this.#parts = parts;
  }

  /** Runs until the signal aborts. */
  start(signal: AbortSignal): void {
    if (this.#parts.topology.mode !== 'check') void this.#run(signal);
  }

  /** Resolves once no message is in hand. */
  async finish(): Promise<void> {
    await this.#lastPass?.catch(ignore);
  }

  async #run(signal: AbortSignal): Promise<void> {
    const { topology, logger } = this.#parts;
    let isAllowed = true;
    for (let seen = -1; ;) {
      await until(() => topology.restorations !== seen, [topology.changes], { signal, timeout: INTERVAL });
      if (!(await sleep(SETTLING, signal))) return;
      const isRestored = topology.restorations !== seen;
      seen = topology.restorations;
      const { link } = topology;
      if (!link || !(isAllowed ||= isRestored)) continue;
      const report = (error: unknown) => {
        isAllowed = !isForbidden(error);
        if (link.isOpen && !signal.aborted)
          logger.debug(`Maintenance of the delay queues failed. ${messageOf(error)}`, {
            event: 'delay.repair-failed',
            error,
          });
      };
      await this.#keepLevels(link, isRestored).catch(report);
      if (isAllowed) await this.#keepMessages(link, isRestored, signal).catch(report);
    }
  }

  async #keepLevels(link: Link, isRestored: boolean): Promise<void> {
    // The topology watches those that this application has used itself.
    const unwatched = this.#exchanges.filter((name) => !this.#parts.topology.registry.exchanges.has(name));
    const deleted = await missingExchanges(link, unwatched);
    // The broker logs an error for each check of a missing queue, so the checks grow ever further apart.
    if (isRestored) this.#roundsUnused = 0;
    this.#isRepairDue ||=
      isRestored || deleted.length > 0 || (!this.#isInUse && Number.isInteger(Math.log2(++this.#roundsUnused)));
    if (!this.#isRepairDue) return;
    await this.#repairLevels(link, deleted);
    this.#isRepairDue = false;
  }

  async #keepMessages(link: Link, isRestored: boolean, signal: AbortSignal): Promise<void> {
    const { topology, probe } = this.#parts;
    if (!this.#isInUse && !topology.registry.queues.has(DelayNames.unroutable)) return;
    await probe.keepFresh(link);
    const { messageCount, consumerCount } = await link.borrow((channel) => channel.checkQueue(DelayNames.unroutable));
    if (messageCount === 0) this.#stuck = { count: 0, missing: [], pause: 0, nextLook: 0 };
    // Whoever consumes that queue has plans of their own for it.
    else if (consumerCount === 0 && (await this.#mayRescue(link, messageCount, isRestored)))
      await this.#rescue(link, messageCount, signal);
  }

  async #repairLevels(link: Link, deleted: readonly string[]): Promise<void> {
    this.#isInUse = await exists(link, 'queue', DelayNames.unroutable);
    if (!this.#isInUse) return void (this.#exchanges = []);
    // One refusal is enough to learn that the levels are none of this user's business.
    await declare(link, { queues: levelDeclarations(0, 'normal', OWNED).queues.slice(0, 1) });
    const normal = levelDeclarations(await countLevels(link, 'normal'), 'normal', OWNED);
    await declare(link, normal, { deleted });
    const high = levelDeclarations(await countLevels(link, 'high'), 'high', OWNED);
    await declare(link, high);
    await link.borrow((channel) => channel.unbind(OLD_SINK_BINDING));
    this.#exchanges = [...new Set([...normal.exchanges, ...high.exchanges].map(({ name }) => name))];
  }

  async #mayRescue(link: Link, count: number, isRestored: boolean): Promise<boolean> {
    const stuck = this.#stuck;
    if (!isRestored && performance.now() < stuck.nextLook) return false;
    stuck.pause = isRestored ? 0 : Math.min(MAX_PAUSE, 2 * stuck.pause + SECOND);
    stuck.nextLook = performance.now() + stuck.pause;
    if (count > stuck.count) return true;
    const found = await Promise.all(
      stuck.missing.slice(0, MAX_WATCHED).map(({ target, name }) => exists(link, target, name)),
    );
    return found.includes(true);
  }

  async #rescue(link: Link, count: number, signal: AbortSignal): Promise<void> {
    const { router, logger } = this.#parts;
    // A deleted helper exchange may be the reason, and then the bindings that were known are gone too.
    await declare(link, levelDeclarations(0, 'normal', OWNED));
    router.forgetBindings();
    const { delivered, left, missing } = await (this.#lastPass = rescue(link, count, this.#parts, signal));
    Object.assign(this.#stuck, { count: left, missing });
    if (delivered > 0)
      logger.info(`${delivered} delayed messages in ${DelayNames.unroutable} have now been delivered.`, {
        event: 'delay.rescued',
        queue: DelayNames.unroutable,
      });
  }
}

/** Levels are declared from the lowest up. Some of their parts may have been deleted since, so a short gap is not the end. */
async function countLevels(link: Link, lane: Lane): Promise<number> {
  const isThere = async (name: string) =>
    (await exists(link, 'queue', name)) || (lane === 'normal' && exists(link, 'exchange', name));
  let count = 0;
  for (let level = 0; level < Math.min(MAX_LEVELS, count + 2); level++)
    if (await isThere(DelayNames.waiting(level, lane))) count = level + 1;
  return count;
}
