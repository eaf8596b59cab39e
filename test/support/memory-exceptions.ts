// The tests of the project `behaviour` that do not run in the project `memory`, other than those that skip themselves
// when they ask for the proxy, the management API, a user or a policy.

/** Whole files, by their path in test/. */
export const FILES_LEFT_OUT: Readonly<Record<string, readonly string[]>> = {
  'It runs another process.': ['interop/**', 'examples/**', 'web/**', 'kit/runners.test.ts', 'resilience/processes.test.ts', 'decorators/dialects.test.ts', 'contracts/types.test.ts'],
  'It tests the socket, or the real broker itself.': ['connection/**', 'properties/memory-parity.test.ts'],
};

/** Single tests, by their file and a part of their name. */
export const TESTS_LEFT_OUT: readonly (readonly [file: string, name: string, reason: string])[] = [];
