import { randomUUID } from 'node:crypto';
import { type BrokerSession, isRefusal, quote } from '#internal';
import type { Management } from './management.js';

/** Whether this is a queue by which some command is identifying the management API just now. */
export function isProbe(queue: string): boolean {
  return /\.probe-[0-9a-f-]{36}$/.test(queue);
}

export function anotherBroker({ address }: BrokerSession): Error {
  return new Error(`The management API does not belong to the broker at ${address}. Check --management-url.`);
}

/**
 * Rejects unless the API shows a queue that this session has just declared. A user's permissions may cover only the names
 * that begin with those of its `queues`. For a user who may declare none, it compares the names of the clusters, which
 * two environments can share, and returns a note on that.
 */
export async function expectSameBroker(
  management: Management,
  session: BrokerSession,
  queues: readonly string[],
): Promise<string | undefined> {
  const names = ['leveret.temporary', ...queues.slice(0, 1)].map((start) => `${start}.probe-${randomUUID()}`);
  for (const name of names.filter((each) => Buffer.byteLength(each) <= 255)) {
    try {
      await session.declareExclusive(name);
    } catch (error) {
      if (isRefusal(error, 'accessRefused')) continue;
      throw error;
    }
    const remove = () => session.borrow((channel) => channel.deleteQueue(name));
    if (await management.comesToList(name).finally(remove)) return undefined;
    throw anotherBroker(session);
  }
  const { cluster_name: cluster } = await management.overview();
  if (cluster !== session.clusterName) throw anotherBroker(session);
  return (
    `Only the cluster's name, ${quote(cluster)}, shows that the management API belongs to this broker. For proof, give ` +
    'the user the configure permission on ^leveret\\.temporary\\.'
  );
}
