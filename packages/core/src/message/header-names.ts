/** The headers that Leveret reads or writes. Stored messages carry them, so none can be renamed. */
export const HeaderNames = {
  // Spring AMQP's
  typeId: '__TypeId__',
  retryCount: 'retry-count',
  exceptionMessage: 'x-exception-message',
  exceptionStack: 'x-exception-stacktrace',
  originalExchange: 'x-original-exchange',
  originalRoutingKey: 'x-original-routingKey',
  springAutoDecompress: 'springAutoDecompress',
  springBatchFormat: 'springBatchFormat',
  memberIndexes: 'x-leveret-members',

  // The broker's
  death: 'x-death',
  deliveryCount: 'x-delivery-count',
  acquiredCount: 'x-acquired-count',
  pluginDelay: 'x-delay',
  streamOffset: 'x-stream-offset',

  // Leveret's own
  exceptionType: 'x-exception-type',
  exceptionCause: 'x-exception-cause',
  encryptedError: 'x-leveret-encrypted-error',
  originalQueue: 'x-original-queue',
  failedAt: 'x-failed-at',
  bounces: 'x-leveret-bounces',
  rejections: 'x-leveret-rejections',
  redelivered: 'x-leveret-redelivered',
  trimmed: 'x-leveret-trimmed',
  retryWait: 'leveret-retry-wait',
  retryExchange: 'x-leveret-exchange',
  earlierDeaths: 'x-leveret-deaths',
  deferred: 'x-leveret-deferred',
  /** Followed by `to`, `due`, `intact`, or by the milliseconds of a level. */
  delayPrefix: 'leveret-delay-',
  delayTo: 'leveret-delay-to',
  due: 'leveret-delay-due',
  intact: 'leveret-delay-intact',
  /** Followed by a field of `message/partitioned.ts`. */
  partitionPrefix: 'leveret-partition-',
  deadline: 'x-leveret-deadline',
  call: 'x-leveret-call',
  reply: 'x-leveret-reply',
} as const;
