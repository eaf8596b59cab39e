// What the other entry points need beyond the public API. They import it as #internal, which users cannot.
// Prefer a public seam to a new name here: `npm run check:imports` allows 40 values, and leveret/otel none.

// Checking arguments, text and waiting, for all of them
export { checkArguments } from './support/check';
export { formatDuration, toMillis } from './support/duration';
export { isEncodingError } from './support/errors';
export type { Log } from './support/log';
export { safeLogger } from './support/logger';
export { is, type Schema } from './support/schema';
export { suggest } from './support/suggest';
export { bigintsAsText, clip, messageOf, printable, quote, show } from './support/text';
export { backoff, Changes, settled, sleep, until } from './support/waiting';
export { messageSchema } from './template/template-options';

// The outbox

export { RetryPolicy } from './listener/options/retry-policy';
export { senders } from './template/senders';

// NestJS
export { partsOf } from './application/parts';
export type { ForeignParameter, ListenerMethod, MethodWrapper } from './model/method-handler';
export { ServiceInfo } from './model/service-info';

// Testing
export { observers } from './application/parts';
export type {
  ConsumeOptions,
  DriverChannel,
  DriverConnection,
  PublishProperties,
  Tagged,
  WireBinding,
  WireExchange,
  WireQueue,
} from './connection/driver';
export {
  type InProcessBroker,
  inProcessBrokers,
  type InProcessLogin,
  type MessageReader,
  type MessageView,
} from './connection/in-process';
export type { WireProperties } from './message/wire';
export type { Activity, Clock, Timer, Work } from './support/clock';
export { HarnessApplication, type HarnessBroker } from './offline/harness-application';
export { describeDestination } from './publishing/publish-error';

// Operations, and the command
export { BrokerSession } from './application/broker-session';
export { inspectApplications } from './application/inspection';
export type { Bodies } from './body/bodies';
export { isRefusal } from './connection/broker-error';
export type { Channel } from './connection/channel';
export type { Endpoint } from './connection/connection-options';
export { describeContract } from './contracts/describe-contract';
export { type JsonSchema, jsonSchemaOf } from './conversion/json-schema';
export { delayDeclarations } from './delay/delay-levels';
export type { Handler } from './listener/options/handlers';
export { HelperQueues } from './listener/settling/helper-queues';
export { ParkedMessage } from './listener/settling/parked-message';
export type { QueuePlan } from './listener/plans/queue-plan';
export type { WireMessage } from './message/wire';

export { ApplicationModel } from './model/application-model';
export type { CheckedOptions } from './model/check-options';
export { dryRead } from './offline/dry-read';
export type { Outgoing } from './publishing/outgoing';
export type { MovePlan } from './sweep/move';
export type { SweepPlan, Swept, Verdict } from './sweep/sweep';
export type { BindingDeclaration, ExchangeDeclaration, QueueDeclaration } from './topology/declarations';
export type { Kind } from './topology/lookups';
export { matchesKey } from './topology/matches-key';
export { isSameAge } from './topology/max-age';
export { Registry } from './topology/registry';
