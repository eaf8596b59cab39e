import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, inject, test } from 'vitest';

const require = createRequire(import.meta.url);
const cwd = fileURLToPath(new URL('fixtures', import.meta.url));
const env = { ...process.env, BROKER: JSON.stringify(inject('broker')) };
const node = (...args: string[]) => promisify(execFile)(process.execPath, args, { cwd, env, timeout: 80_000 });

describe('under vitest', () => require('./fixtures/suite.cjs')(test, inject('broker')));

test('the same tests pass under node:test, which then exits', { timeout: 90_000 }, async () => {
  const { stdout } = await node('--test', '--test-reporter=tap', 'node.cjs');
  expect(stdout).toContain('# pass 2\n# fail 0');
});

test('the same tests pass under jest, which then exits', { timeout: 90_000 }, async () => {
  const config = { rootDir: cwd, testRegex: 'jest\\.cjs$', transform: {}, testTimeout: 60_000, watchman: false };
  const { stdout } = await node(require.resolve('jest/bin/jest'), '--json', '-i', '--config', JSON.stringify(config));
  expect(JSON.parse(stdout)).toMatchObject({ success: true, numPassedTests: 2 });
});

test("jest's global fake timers stop neither a harness nor a broker in memory", { timeout: 90_000 }, async () => {
  const fakeTimers = { enableGlobally: true };
  const config = { rootDir: cwd, testRegex: 'fake-timers\\.cjs$', transform: {}, fakeTimers, watchman: false };
  const { stdout } = await node(require.resolve('jest/bin/jest'), '--json', '-i', '--config', JSON.stringify(config));
  expect(JSON.parse(stdout)).toMatchObject({ success: true, numPassedTests: 2 });
});

test('a request that was aborted does not keep the process of a harness running', async () => {
  const program = `
    const harness = new (require('leveret/testing').RabbitHarness)().onRequest(() => new Promise(() => {}));
    const options = { timeout: '1h', signal: AbortSignal.timeout(200) };
    harness.template.convertSendAndReceive('x', 'k', 1, options).catch((error) => console.log(error.name));`;
  expect((await node('-e', program)).stdout).toBe('ReplyTimeoutError\n');
});
