import type { PlaceholderValues } from '../config/placeholders';
import { connectionFields, type ConnectionOptions } from '../connection/connection-options';
import type { MessageContract } from '../contracts/contract-types';
import { contractSchema } from '../contracts/define-message';
import type { MessageConverter } from '../conversion/message-converter';
import type { PayloadLimits } from '../conversion/payload-limits';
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

export const DEFAULT_START_TIMEOUT = 30 * SECOND;

/** A class in `services`, as `resolve` gets it. */
export type ServiceClass = new (...args: unknown[]) => object;

/** The options of an application, but for `config` and `plugins`. */
export interface BaseApplicationOptions extends ConnectionOptions {
  /** How long an unreachable broker is tried at start. A refused login fails at once. Default: `30s`. */
  readonly startTimeout?: Duration;
  /** With `false`, `start()` only checks the set-up, and the rest is tried in the background until it works. Default: true. */
  readonly waitForBroker?: boolean;
  /** Objects with decorators: instances, or classes that `resolve` turns into instances. Default: none. */
  readonly services?: readonly object[];
  /**
   * Gives the instance of a class in `services`, at start. Any DI container fits.
   * Default: none, so `services` takes only instances.
   */
  resolve?(this: void, service: ServiceClass): unknown;
  /** Exchanges to declare, beside those of the decorators. Default: none. */
  readonly exchanges?: readonly ExchangeDefinition[];
  /** Queues to declare, beside those of the decorators. Default: none. */
  readonly queues?: readonly QueueDefinition[];
  /** The messages that it sends, beside those of `@Publishes`. Their exchanges are declared. Default: none. */
  readonly publishes?: readonly MessageContract[];
  /** `false` declares nothing, and checks at start that all exists, helper queues included. Default: true. */
  readonly declare?: boolean;
  /** Defaults for all listeners. */
  readonly listener?: ListenerTuning;
  /** Settings by listener id. They win over the decorators. Default: none. */
  readonly listeners?: Readonly<Record<string, ListenerOverrides>>;
  /** Defaults for all sends. */
  readonly template?: TemplateOptions;
  /** What a received message may cost. Default: see PayloadLimits. */
  readonly limits?: Partial<PayloadLimits>;
  /** Values for `${key}` in names. The environment is asked next. Default: none. */
  readonly properties?: PlaceholderValues;
  /** Default: a JsonMessageConverter. */
  readonly converter?: MessageConverter;
  /** They wrap every listener's own. The first is the outermost. Default: none. */
  readonly interceptors?: readonly Interceptor[];
  /** Default: the console. */
  readonly logger?: Logger;
  /** Is called instead of `logger`, with the fields of each entry, `debug` ones included. Default: none. */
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
  limits: is.object<PayloadLimits>({
    maxBodyBytes: is.integer(1),
    maxDecompressedBytes: is.integer(1, 2 ** 31 - 1),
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
  fields: { ...configSchema.fields, config: is.code('what loadConfig(path) gives', () => false) },
};
