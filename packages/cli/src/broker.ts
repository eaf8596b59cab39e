import { ApplicationModel } from '#internal';
import { Broker, type SetUp, UsageError } from '#operations';
import type { SetUpOptions } from './set-up.js';

/**
 * The broker that the user named, if any. A URL from --url or RABBITMQ_URL gets none of the configured secrets. It gets
 * `virtualHost` if it has no virtual host of its own.
 */
export function findBroker(options: SetUpOptions, setUp: SetUp | undefined, virtualHost?: string): Broker | undefined {
  const { url: ownUrl, host, port, managementUrl: ownManagementUrl } = setUp?.checked.options ?? {};
  // The configured URL and the variable probably point to a different broker than --url.
  const managementUrl =
    options.managementUrl ||
    (options.url === undefined ? ownManagementUrl || process.env.RABBITMQ_MANAGEMENT_URL : undefined);
  if (setUp && options.url === undefined && (ownUrl ?? host ?? port) !== undefined)
    return new Broker(setUp.checked, managementUrl);
  const url = options.url ?? (process.env.RABBITMQ_URL || undefined);
  if (url === undefined) return undefined;
  const { checked } = new ApplicationModel({ url, virtualHost });
  const name = options.url === undefined ? 'RABBITMQ_URL' : '--url';
  const { problems } = checked.place;
  if (problems.length > 0) throw new UsageError(problems.map((line) => line.replace(/^.*?: /, `${name}: `)).join('\n'));
  return new Broker(checked, managementUrl);
}

export function needBroker(options: SetUpOptions, setUp: SetUp | undefined): Broker {
  const broker = findBroker(options, setUp);
  if (broker) return broker;
  throw new UsageError(
    'No broker is specified. Pass --url, set RABBITMQ_URL, or pass an --app or --config that has a url.',
  );
}
