import type { PlaceholderValues } from '../config/placeholders';
import { connectionFields, type ConnectionOptions } from '../connection/connection-options';
import type { MessageContract } from '../contracts/contract-types';
import { contractSchema } from '../contracts/define-message';
import type { MessageConverter } from '../conversion/message-converter';
import type { PayloadLimits } from '../body/payload-limits';
import {
  converterSchema,
  type Interceptor,
  type ListenerOverrides,
  type ListenerTuning,
  overridesSchema,
  tuningSchema,
} from '../listener/options/listener-options';
import { type Duration, LONGEST_TIMER, SECOND } from '../support/duration';
import type { LogEntry } from '../support/log';
import type { Logger } from '../support/logger';
import { is, isRecord, type ObjectSchema } from '../support/schema';
import { type TemplateOptions, templateSchema } from '../template/template-options';
import { type ExchangeDefinition, exchangeSchema, type QueueDefinition, queueSchema } from '../topology/definitions';
import { type PluginHooks, pluginSchema } from './plugin-hooks';
import {
  type EncryptionOptions,
  encryptionSchema,
  type LargeBodyOptions,
  largeBodiesSchema,
} from '../body/body-options';

export const DEFAULT_START_TIMEOUT = 30 * SECOND;

/** A class in `services`, as it is passed to `resolve`. */
export type ServiceClass = new (...args: unknown[]) => object;

/** The options of an application, except `config` and `plugins`. */
export interface BaseApplicationOptions extends ConnectionOptions {
  /**
   * The URL of the broker's management API, for the `leveret` command and the mounted console. The application itself
   * never calls it.
   * Default: none.
   */
  readonly managementUrl?: string;
  /**
   * How long to keep trying an unreachable broker at start. Refused credentials fail the start immediately.
   * Default: `30s`.
   */
  readonly startTimeout?: Duration;
  /**
   * With `false`, `start()` only validates the configuration. Connecting and starting continue in the background, and
   * are retried until they succeed.
   * Default: true.
   */
  readonly waitForBroker?: boolean;
  /** Objects with decorators: instances, or classes that `resolve` turns into instances. Default: none. */
  readonly services?: readonly object[];
  /**
   * Returns the instance for a class in `services`. It is called at start, and works with any DI container.
   * Default: none, so `services` accepts only instances.
   */
  resolve?(this: void, service: ServiceClass): unknown;
  /** Exchanges to declare, in addition to those from decorators. Default: none. */
  readonly exchanges?: readonly ExchangeDefinition[];
  /** Queues to declare, in addition to those from decorators. Default: none. */
  readonly queues?: readonly QueueDefinition[];
  /**
   * The messages that the application sends, in addition to those from `@Publishes`. Their exchanges are declared.
   * Default: none.
   */
  readonly publishes?: readonly MessageContract[];
  /**
   * With `false`, nothing is declared, and the start checks that everything exists, including helper queues.
   * Default: true.
   */
  readonly declare?: boolean;
  /** Defaults for all listeners. */
  readonly listener?: ListenerTuning;
  /**
   * Settings by listener id. They override the decorators. In an id, `*` stands for any text, and such an id may match
   * listeners that are added later, or none.
   * Default: none.
   */
  readonly listeners?: Readonly<Record<string, ListenerOverrides>>;
  /** Defaults for all sends. */
  readonly template?: TemplateOptions;
  /**
   * Headers that follow a message, such as a tenant. They flow from the current context into every send, and from a
   * message into its handler's context.
   * Default: none.
   */
  readonly propagate?: readonly string[];
  /** The keys for messages that are `encrypted`. Default: none. */
  readonly encryption?: EncryptionOptions;
  /** Keeps large bodies in a store, and sends only a reference. Default: none. */
  readonly largeBodies?: LargeBodyOptions;
  /** Limits on the size and nesting depth of received messages. Default: see PayloadLimits. */
  readonly limits?: Partial<PayloadLimits>;
  /**
   * Values for `${key}` placeholders in names. A key that is not here is looked up in the environment.
   * Default: none.
   */
  readonly properties?: PlaceholderValues;
  /** Converts between payloads and messages. Default: a JsonMessageConverter. */
  readonly converter?: MessageConverter;
  /**
   * Interceptors for all listeners. They wrap each listener's own interceptors, and the first is the outermost.
   * Default: none.
   */
  readonly interceptors?: readonly Interceptor[];
  /** Receives the log messages. Default: the console. */
  readonly logger?: Logger;
  /** Receives each log entry with its fields, including `debug` entries. It replaces `logger`. Default: none. */
  readonly log?: (entry: LogEntry) => void;
}

/** RabbitApplicationOptions, as the model sees them. */
export interface ApplicationOptions extends BaseApplicationOptions {
  readonly config?: Omit<ApplicationOptions, 'config'>;
  readonly plugins?: readonly PluginHooks[];
}

export const serviceSchema = is.code(
  'an instance or a class',
  (value) => isRecord(value) || typeof value === 'function',
);

export const configSchema = is.object<Omit<ApplicationOptions, 'config'>>({
  ...connectionFields,
  managementUrl: is.secret,
  startTimeout: is.duration(1, LONGEST_TIMER),
  waitForBroker: is.boolean,
  services: is.list(serviceSchema),
  resolve: is.function,
  exchanges: is.list(exchangeSchema),
  queues: is.list(queueSchema),
  publishes: is.list(contractSchema),
  declare: is.boolean,
  listener: tuningSchema,
  listeners: is.map(overridesSchema),
  template: templateSchema,
  propagate: is.list({ ...is.shortText, empty: false }),
  encryption: encryptionSchema,
  largeBodies: largeBodiesSchema,
  limits: is.object<PayloadLimits>({
    maxBodyBytes: is.integer(1),
    maxDecompressedBytes: is.integer(1, 2 ** 31 - 1),
    maxStoredBytes: is.integer(1, 2 ** 31 - 1),
    maxDepth: is.integer(1, 500),
  }),
  properties: is.table,
  converter: converterSchema,
  interceptors: is.list(is.function),
  plugins: is.list(pluginSchema),
  logger: is.logger,
  log: is.function,
});

/** For options whose `config` has been merged into them. One that is still there was no object. */
export const applicationSchema: ObjectSchema = {
  ...configSchema,
  fields: { ...configSchema.fields, config: is.code('the result of loadConfig(path)', () => false) },
};
