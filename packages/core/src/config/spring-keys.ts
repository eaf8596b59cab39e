import { DAY } from '../support/duration';
import { is, type Schema } from '../support/schema';

const duration = is.duration(0, 366 * DAY);
/** To Spring, -1 is for ever. */
const wait = is.duration(-1, 366 * DAY);
const count = is.integer(1, 65535);

const container = {
  'acknowledge-mode': is.choice('auto', 'manual', 'none'),
  'auto-startup': is.boolean,
  prefetch: is.integer(1),
  'default-requeue-rejected': is.boolean,
  'retry.enabled': is.boolean,
  'retry.initial-interval': duration,
  'retry.multiplier': is.number(1),
  'retry.max-interval': duration,
  'retry.max-attempts': is.integer(1),
  'retry.max-retries': is.integer(0),
};

const under = (prefix: string, keys: Record<string, Schema>) =>
  Object.fromEntries(Object.entries(keys).map(([key, schema]) => [`${prefix}.${key}`, schema]));

/** The keys under `spring.rabbitmq` that mean something here. */
export const SPRING_KEYS: Readonly<Record<string, Schema>> = {
  host: is.text,
  port: is.integer(1, 65535),
  username: is.text,
  password: is.secret,
  'virtual-host': is.shortText,
  addresses: is.oneOrMore(is.secret),
  'requested-heartbeat': { kind: 'duration', min: 0, max: DAY, bareUnit: 's' },
  'connection-timeout': duration,
  'ssl.enabled': is.boolean,
  'ssl.bundle': is.shortText,
  dynamic: is.boolean,
  // Leveret always has confirms and returns.
  'publisher-confirm-type': is.choice('none', 'simple', 'correlated'),
  'publisher-returns': is.boolean,
  'template.exchange': is.nameOrEmpty,
  'template.routing-key': is.nameOrEmpty,
  'template.mandatory': is.boolean,
  'template.reply-timeout': wait,
  'template.receive-timeout': wait,
  'listener.type': is.choice('simple', 'direct', 'stream'),
  ...under('listener.simple', {
    ...container,
    concurrency: count,
    'max-concurrency': count,
    'batch-size': count,
    'consumer-batch-enabled': is.boolean,
    'receive-timeout': duration,
  }),
  ...under('listener.direct', { ...container, 'consumers-per-queue': count }),
};

const each = (prefix: string, keys: string) => keys.split(/\s+/).map((key) => prefix + key);
const idle =
  'idle-event-interval missing-queues-fatal force-stop de-batching-enabled observation-enabled retry.stateless';

/** Those that Spring Boot 2 to 4 know, and that are about the JVM or have no counterpart. */
export const IGNORED_SPRING_KEYS: readonly string[] = [
  ...each(
    '',
    'address-shuffle-mode channel-rpc-timeout requested-channel-max max-inbound-message-body-size publisher-confirms',
  ),
  ...each('cache.', 'channel.size channel.checkout-timeout connection.mode connection.size'),
  ...each('ssl.', 'algorithm validate-server-certificate verify-hostname'),
  ...['key', 'trust'].flatMap((store) => each(`ssl.${store}-`, 'store store-type store-password store-algorithm')),
  ...each('stream.', 'host port username password virtual-host name ssl.enabled ssl.bundle'),
  ...each('template.', 'queue default-receive-queue observation-enabled allowed-list-patterns'),
  ...each('template.retry.', 'enabled initial-interval multiplier max-interval max-attempts max-retries'),
  ...each('listener.simple.', `${idle} transaction-size`),
  ...each('listener.direct.', idle),
  ...each('listener.stream.', 'auto-startup native-listener observation-enabled'),
];
