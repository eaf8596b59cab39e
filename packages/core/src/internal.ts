// What the other entry points need beyond the public API. They import it as #internal, which users cannot.
export { type CheckedOptions, checkOptions } from './model/check-options';
export { inspectApplications, isInspected, type Parts } from './application/inspection';
export { ListenerSet, listenersOf } from './application/listener-set';
export { classNameOf, methodsOf, namedHandlers } from './model/named-handlers';
export { type Observed, observers, Runtime, type StandIns } from './application/runtime';
export { Setup } from './model/application-model';
export { isRefusal, ReplyCode } from './connection/broker-error';
export { type Channel } from './connection/channel';
export { connectionFields, type Endpoint } from './connection/connection-options';
export { dial } from './connection/dial';
export { type Link } from './connection/link';
export { readPayload } from './conversion/read-payload';
export { annotationsOf, record } from './decorators/metadata';
export { arrivalOf, isDeathHeader } from './delay/arrival';
export { DelayNames, destinationBinding, isDelayName, levelDeclarations, levelsFor } from './delay/delay-levels';
export { RetryNames, returnDeclarations } from './delay/retry-queues';
export { type Consumer } from './listener/consuming/consumer';
export { Envelope } from './listener/settling/envelope';
export { type ListenerContext } from './listener/consuming/listener-context';
export { type ListenerSettings } from './listener/options/listener-settings';
export { Pipeline } from './listener/handling/pipeline';
export { parkingQueueOf, type QueuePlan } from './listener/settling/queue-plan';
export { ReceivedDelivery } from './listener/settling/received-delivery';
export { deliveryCountOf } from './listener/settling/redelivery-guard';
export { Replier } from './listener/handling/replier';
export { mergeRetry, RetryPolicy, retrySchema } from './listener/options/retry-policy';
export { Settler } from './listener/settling/settler';
export { Worker } from './listener/scheduling/worker';
export { currentJob, Workload } from './listener/settling/workload';
export { HeaderNames } from './message/header-names';
export { DIRECT_REPLY_TO, emptyReply, errorReply } from './message/requests';
export { fromWire, toWire, type WireMessage } from './message/wire';
export { type Outgoing } from './publishing/outgoing';
export { describeDestination, publishError } from './publishing/publish-error';
export { Publisher } from './publishing/publisher';
export { checkArguments } from './support/check';
export { DAY, type Duration, formatDuration, LONGEST_TIMER, SECOND, toMillis, YEAR } from './support/duration';
export { loggerSchema, safeLogger } from './support/logger';
export { is, isRecord, type Schema } from './support/schema';
export { suggest } from './support/suggest';
export { clip, messageOf, printable, quote, show } from './support/text';
export { backoff, Changes, ignore, onAbort, settled, sleep, until } from './support/waiting';
export { Call } from './template/call';
export { Composer } from './template/composer';
export { senders } from './template/senders';
export { messageSchema, sendFields } from './template/template-options';
export {
  type BindingDeclaration,
  deadLetterOf,
  type ExchangeDeclaration,
  type QueueDeclaration,
} from './topology/declarations';
export { declare, exists, isMissing, type Kind } from './topology/declare';
export { matchesKey } from './topology/matches-key';
export { Registry } from './topology/registry';
export { warningsOf } from './topology/warnings';
