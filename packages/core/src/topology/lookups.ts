// Asking the broker what exists and what is allowed, without changing anything.
import { randomUUID } from 'node:crypto';
import { BrokerError, isRefusal } from '../connection/broker-error';
import type { Link } from '../connection/link';

export type Kind = 'queue' | 'exchange';

export async function exists(link: Link, kind: Kind, name: string): Promise<boolean> {
  try {
    await link.borrow<unknown>((channel) =>
      kind === 'queue' ? channel.checkQueue(name) : channel.checkExchange(name),
    );
    return true;
  } catch (error) {
    // Some versions allow the check only for users with permissions on it. The next operation shows whether it exists.
    if (isRefusal(error, 'accessRefused')) return true;
    if (isMissing(error)) return false;
    throw error;
  }
}

/**
 * Whether the user may publish to this exchange, which need not exist. AMQP cannot ask, and under an alarm a trial
 * message would block the connection. But removing a binding that is not there takes the same permission.
 */
export async function mayWrite(link: Link, exchange: string, readable: string): Promise<boolean> {
  const none = {
    source: readable,
    target: 'exchange',
    destination: exchange,
    key: randomUUID(),
    arguments: {},
  } as const;
  try {
    await link.borrow((channel) => channel.unbind(none));
    return true;
  } catch (error) {
    if (!(error instanceof BrokerError)) throw error;
    return !(isRefusal(error, 'accessRefused') && error.message.includes(`exchange '${exchange}' in`));
  }
}

/** A classic queue whose node is down also causes a 404, but with a different text. */
export function isMissing(error: unknown): error is BrokerError & { replyCode: 404 } {
  return isRefusal(error, 'notFound') && /^NOT_FOUND - no (queue|exchange) /.test(error.message);
}

/** One that the broker cannot tell about counts as present. */
export async function missingExchanges(link: Link, names: readonly string[]): Promise<string[]> {
  const found = await Promise.all(names.map((name) => exists(link, 'exchange', name).catch(() => true)));
  return names.filter((_, index) => !found[index]);
}
