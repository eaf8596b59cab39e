import { type BrokerSession, sleep } from '#internal';
import { toWireBinding } from '../topology/listing.js';

import type { RebuildSite } from './rebuild-site.js';

const WATCH = 1000;
/** A busy queue's count lags behind its traffic, by a varying amount. */
const TOLERANCE = 0.2;
const ROUTING_TYPES: readonly unknown[] = ['direct', 'fanout', 'topic', 'headers'];

/**
 * Whether messages are reaching a queue through the default exchange. The broker does not count these apart, so a probe
 * queue with the same bindings counts all the others for a moment.
 */
export async function hasStraightTraffic(site: RebuildSite, session: BrokerSession): Promise<boolean> {
  const { bindings, listing, wanted, names } = site;
  // A plugin's exchange may share its messages out, and the probe would take some.
  const typeOf = (source: string) => listing.exchange.find(({ name }) => name === source)?.type;
  if (!bindings.every(({ source }) => ROUTING_TYPES.includes(typeOf(source)))) return false;

  const { probe } = names;
  await session.declareExclusive(probe);
  try {
    for (const each of bindings)
      await session.borrow((channel) => channel.bind({ ...toWireBinding(each), destination: probe }));
    const ready = async (queue: string) => (await session.queueInfo(queue))?.ready ?? 0;
    // The probe's window encloses the queue's.
    const routedBefore = await ready(probe);
    await sleep(50);
    const before = await ready(wanted.name);
    await sleep(WATCH);
    const arrived = (await ready(wanted.name)) - before;
    await sleep(50);
    return arrived > ((await ready(probe)) - routedBefore) * (1 + TOLERANCE);
  } finally {
    await session.borrow((channel) => channel.deleteQueue(probe));
  }
}
