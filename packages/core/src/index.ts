/// <reference lib="esnext.disposable" preserve="true" />
/// <reference types="node" preserve="true" />

export type { ConnectionHealth, Health, PluginHealth } from './application/health';
export type { Stats } from './application/stats';
export { loadConfig, type LoadConfigOptions } from './application/load-config';
export {
  type Plugin,
  RabbitApplication,
  type RabbitApplicationOptions,
  type RabbitConfig,
} from './application/rabbit-application';
export type { RabbitEvents } from './application/runtime';

export type { BaseApplicationOptions, ServiceClass } from './model/application-options';
export type { ApplicationDescription, ListenerDescription } from './model/description';
export type { PlaceholderValues } from './config/placeholders';
export type { ConnectionEvent, ConnectionEvents } from './connection/connection';
export type { ConnectionOptions, Credentials } from './connection/connection-options';

export type {
  DataOf,
  InputOf,
  IsContract,
  KeyParts,
  MessageContract,
  MessageDefinition,
  PayloadFor,
  ReplyOf,
  RequestContract,
  ResultFor,
  WithKeyParts,
} from './contracts/contract-types';
export { defineMessage } from './contracts/define-message';

export { forPlugin } from './decorators/for-plugin';
export type { HandlerDefinition, ListenerDefinition, PluginAnnotation } from './model/listener-definition';
export type { ClassOrMethodDecorator } from './decorators/metadata';
export { Ctx, Header, Headers, Payload } from './decorators/parameter-decorators';
export {
  type ContractDecorator,
  type HandlerDecorator,
  type ListenerClassDecorator,
  RabbitHandler,
  RabbitListener,
  SendTo,
  type TakesPayload,
} from './decorators/rabbit-listener';
export { Exchange, Publishes, Queue } from './decorators/topology-decorators';

export type {
  ListenerContainer,
  ListenerHealth,
  ListenerStats,
  StopOptions,
} from './listener/container/listener-container';
export type {
  BatchOptions,
  HandlerOptions,
  Interceptor,
  ListenerOptions,
  ListenerOverrides,
  ListenerTuning,
  OrderBy,
  RateLimit,
  Recoverer,
} from './listener/options/listener-options';
export { deferredCopy, handleDeferred } from './listener/settling/deferred';
export type { CircuitBreakerOptions } from './listener/options/circuit-breaker-options';
export type { RetryOptions } from './listener/options/retry-policy';
export type { StreamOptions } from './listener/options/stream-options';
export type {
  FailureEvent,
  ListenerEvents,
  Pause,
  SettledEvent,
  SettledStatus,
} from './listener/settling/listener-events';

export { RabbitTemplate } from './template/rabbit-template';
export type {
  MessageOptions,
  ReceiveOptions,
  RequestOptions,
  SendInterceptor,
  SendBatchOptions,
  SendOptions,
  SendResult,
  TemplateOptions,
} from './template/template-options';
export type { OutboxStats, RelayEvent, SendEvent, TemplateEvents } from './template/template-events';
export type { Transaction } from './template/transaction';
export { PublishError, type PublishOutcome, UnroutableError } from './publishing/publish-error';

export type { BindingDefinition, ExchangeDefinition, QueueDefinition } from './topology/definitions';
export { type Binding, type QueueInfo, RabbitAdmin } from './topology/rabbit-admin';

export { validatePayload } from './conversion/check-payload';
export type { BodyStore, EncryptionKey, EncryptionOptions, LargeBodyOptions } from './body/body-options';
export { type CompressionOptions, deflate, gzip } from './body/compression';
export { JsonMessageConverter, type JsonMessageConverterOptions } from './conversion/json-message-converter';
export type { MessageConverter } from './conversion/message-converter';
export { MessageType } from './conversion/message-type';
export type { PayloadLimits } from './body/payload-limits';
export type { PayloadClass, PayloadOf, PayloadType } from './conversion/payload-type';

export type { MessageContext } from './message/context';
export type { Delivery } from './message/delivery';
export { Message, type MessageProperties } from './message/message';
export type { MessagePostProcessor } from './message/message-post-processor';

export type { Duration } from './support/duration';
export {
  ConfigError,
  ConflictError,
  ConnectionError,
  ConversionError,
  NonRetryableError,
  RabbitError,
  RemoteError,
  ReplyTimeoutError,
  RetryAfterError,
  TopologyError,
  ValidationError,
  type ValidationIssue,
} from './support/errors';
export type { LogEntry, LogEvent } from './support/log';
export type { Logger } from './support/logger';
