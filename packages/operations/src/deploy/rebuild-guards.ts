// What a rebuild makes sure of by trying, before it changes anything that lasts.
import { HelperQueues, isRefusal, messageOf, quote, sleep } from '#internal';
import { count } from '../plural.js';
import { anotherBroker } from '../same-broker.js';
import { STATISTICS_PATIENCE } from './bytes-in.js';
import type { Permissions } from './permissions.js';
import { STOP_THEM } from './rebuild-obstacles.js';
import type { RebuildSite } from './rebuild-site.js';
import type { Target } from './steps.js';

/** A quorum queue reports its counts this often. */
const QUORUM_TICK = 5500;
const LOCK_PATIENCE = 3000;

export function askPermissions(site: RebuildSite, permissions: Permissions): void {
  const { wanted, names, bindings } = site;
  const { holding, lock, trial, probe, entry, exit } = names;
  for (const each of [wanted, site.holdingDeclaration(), { ...wanted, name: trial }]) permissions.toDeclare(each);
  for (const name of [lock, probe, entry, exit]) permissions.toDeclare({ name });
  for (const [from, to] of [
    [wanted.name, entry],
    [entry, holding],
    [holding, exit],
    [exit, wanted.name],
  ] as const)
    permissions.toBind(from, to);
  for (const { source, routing_key: key } of bindings)
    for (const queue of [wanted.name, holding, probe]) permissions.toBind(source, queue, key);
}

/**
 * An exclusive queue, on the connection that reads the messages. So it lasts for just as long as an `apply` can hold any
 * of them, even one whose machine has dropped off the network.
 */
export async function takeLock(queue: string, { session, management }: Target): Promise<void> {
  const names = HelperQueues.rebuild(queue);
  for (const deadline = performance.now() + LOCK_PATIENCE; ; await sleep(100)) {
    try {
      await session.declareExclusive(names.lock);
      break;
    } catch (cause) {
      if (!isRefusal(cause, 'locked')) throw cause;
      if (performance.now() < deadline) continue;
      throw new Error(
        `Another "leveret apply" is rebuilding ${quote(queue)}. If it has died, the broker notices within a few minutes.`,
        { cause },
      );
    }
  }
  // With another broker's lists, the bindings would be lost. A cluster's name is not proof enough for that.
  if (!(await management.comesToList(names.lock))) throw anotherBroker(session);
}

/** Why the broker would refuse the new queue, which must be known before the old one is deleted. */
export async function tryNewQueue({ wanted, names }: RebuildSite, { session }: Target): Promise<string | undefined> {
  const remove = () => session.borrow((channel) => channel.deleteQueue(names.trial));
  await remove();
  try {
    await session.borrow((channel) => channel.declareQueue({ ...wanted, name: names.trial }));
  } catch (error) {
    return `The broker would refuse the new ${quote(wanted.name)}: ${messageOf(error).replaceAll(names.trial, () => wanted.name)}.`;
  }
  await remove();
  return undefined;
}

/**
 * Says so if somebody holds messages of the queue, which deleting it would lose. For a quorum queue the count lags, so this
 * waits for it to drop to zero. With `distrustsZero` it also waits to confirm a zero, unless the ready count is up to date.
 */
export async function whoHolds(
  queue: string,
  { session, management }: Target,
  distrustsZero: boolean,
): Promise<string | undefined> {
  for (const start = performance.now(); ; await sleep(200)) {
    const listed = (await management.queues()).find(({ name }) => name === queue);
    if (!listed && !(await session.exists('queue', queue))) return undefined;
    const { type, messages_unacknowledged: unacked, messages_ready: ready = 0 } = listed ?? {};
    const waited = performance.now() - start;
    if (unacked === undefined) {
      if (waited < STATISTICS_PATIENCE) continue;
      return `The management API does not say whether ${quote(queue)} has unacked messages. Enable its metrics.`;
    }
    if (unacked > 0) {
      if (waited < (type === 'quorum' ? STATISTICS_PATIENCE : LOCK_PATIENCE)) continue;
      return `${quote(queue)} has ${count(unacked, 'unacked message')}. ${STOP_THEM}`;
    }
    if (type !== 'quorum' || !distrustsZero || waited > QUORUM_TICK) return undefined;
    if (ready > 0 && ready === (await session.queueInfo(queue))?.ready) return undefined;
  }
}
