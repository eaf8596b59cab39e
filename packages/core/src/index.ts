/// <reference lib="esnext.disposable" preserve="true" />
/// <reference types="node" preserve="true" />

export type { RabbitApplicationOptions, RabbitConfig } from './model/application-options';
export type { ConnectionHealth, Health } from './application/health';
export { loadConfig, type LoadConfigOptions } from './model/load-config';
export { RabbitApplication } from './application/rabbit-application';
export type { RabbitEvents } from './application/runtime';

export { Ctx, Header, Headers, Payload } from './decorators/parameter-decorators';
export { RabbitHandler, RabbitListener, SendTo } from './decorators/rabbit-listener';
export { Exchange, Queue } from './decorators/topology-decorators';

export type { ListenerContainer, ListenerHealth, StopOptions } from './listener/consuming/listener-container';
export type {
  BatchOptions,
  HandlerOptions,
  Interceptor,
  ListenerOptions,
  ListenerOverrides,
  ListenerTuning,
  Recoverer,
} from './listener/options/listener-options';
export type { RetryOptions } from './listener/options/retry-policy';

export { RabbitTemplate } from './template/rabbit-template';
export type {
  MessageOptions,
  ReceiveOptions,
  RequestOptions,
  SendInterceptor,
  SendOptions,
  SendResult,
  TemplateOptions,
} from './template/template-options';
export type { Transaction } from './template/transaction';
export { PublishError, type PublishOutcome, UnroutableError } from './publishing/publish-error';

export type { BindingDefinition, ExchangeDefinition, QueueDefinition } from './topology/definitions';
export { type Binding, type QueueInfo, RabbitAdmin } from './topology/rabbit-admin';

export { deflate, gzip } from './conversion/compression';
export { JsonMessageConverter } from './conversion/json-message-converter';
export type { MessageConverter } from './conversion/message-converter';
export { MessageType } from './conversion/message-type';
export type { PayloadOf, PayloadType } from './conversion/payload-type';

export type { Delivery } from './message/delivery';
export { Message, type MessageProperties } from './message/message';
export type { MessagePostProcessor } from './message/message-post-processor';

export type { Duration } from './support/duration';
export {
  ConfigError,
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
export type { Logger } from './support/logger';
