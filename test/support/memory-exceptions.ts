// The tests of the project `behaviour` that the project `memory` leaves out. A test that asks its fixtures for the
// proxy, the management API, a user or a policy is not listed, because it skips itself.
//
// The broker in memory also differs from RabbitMQ in these ways, which no test of `behaviour` notices:
// - A quorum queue counts only bodies towards `x-max-length-bytes`. RabbitMQ counts properties too.
// - A full quorum queue refuses at once. RabbitMQ still accepts what its senders had on the way.
// - A classic queue expires a message that a priority has put at its head. RabbitMQ may deliver it.
// - A commit ignores a queue that was deleted since the publish. RabbitMQ may close the connection.
// - A stream's count is exact, and each message is a chunk of its own. RabbitMQ's count lags.
// - A `get` from a quorum queue reports the count after the next messages have expired. RabbitMQ reports it before.
// - It lacks a fault of quorum queues. When a single active consumer has been outranked, and its channel closes while it
//   holds messages, RabbitMQ can keep it as a waiting consumer, and later send it messages that nobody receives. On 4.2.5
//   this needs the last of those messages to exceed the delivery limit. The source of 4.3.5 has no such condition.

const ANOTHER_PROCESS = 'It runs another process.';
const REAL_BROKER = 'It tests the socket, or the real broker itself.';

/** Whole files, by their path in test/. */
export const FILES_LEFT_OUT: Readonly<Record<string, readonly string[]>> = {
  [ANOTHER_PROCESS]: [
    'interop/**',
    'examples/**',
    'testing/runners.test.ts',
    'stopping/signals.test.ts',
    'listener/crashes/processes.test.ts',
    'stopping/exit.test.ts',
    'decorators/dialects.test.ts',
    'contracts/types.test.ts',
  ],
  [REAL_BROKER]: ['connection/**', 'testing/memory-parity.test.ts', 'streams/slow-links.test.ts'],
};

/** Single tests, by their file and a part of their full name. */
export const TESTS_LEFT_OUT: readonly (readonly [file: string, name: string, reason: string])[] = [
  ['listener/handlers/rate-limit', 'and leaves no timer', ANOTHER_PROCESS],
  ['config/broker/settings', 'the example runs on', ANOTHER_PROCESS],
  ['testing/real-broker', 'createVhost', 'It uses the management API.'],
  ['application/logins', 'an odd login and vhost', 'It uses users or permissions.'],

  // Where the broker in memory differs from RabbitMQ.
  ['application/starting', 'a refused login', 'Difference: it accepts every login.'],
  ['otel/telemetry', 'one trace runs from a delayed send', 'Difference: its address is not 127.0.0.1.'],
  ['delay/delays', 'the plugin is missing', "Difference: it says that it does not model a plugin's exchange type."],
  ['topology/exchanges', 'without the plugin', "Difference: it says that it does not model a plugin's exchange type."],
  [
    'listener/retries/failure-details',
    'keeps the type and every digit',
    'Difference: it has no frames, so a number in a header keeps its value but not its AMQP type.',
  ],
];
