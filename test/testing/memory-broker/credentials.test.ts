import { type Credentials, type LogEntry, RabbitApplication } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { gate, rejection } from '../../support/waiting.js';

const [SECOND, MINUTE, DAY] = [1000, 60_000, 86_400_000];
const lasting = (millis: number) => ({ username: 'u', password: 'p', expiresAt: new Date(Date.now() + millis) });

/** A JWT from an issuer whose clock is `skew` ahead of ours. */
function jwt(millis: number, skew = 0, isDated = true) {
  const iat = (Date.now() + skew) / SECOND;
  const claims = JSON.stringify({ iat: isDated ? iat : undefined, exp: iat + millis / SECOND });
  return { username: 'u', password: `e30.${Buffer.from(claims).toString('base64url')}.c2ln` };
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] }));
afterEach(() => void vi.useRealTimers());

function create(answer: () => Credentials | Promise<Credentials>) {
  const broker = new MemoryBroker();
  onTestFinished(() => broker.stop());
  const entries: LogEntry[] = [];
  const credentials = vi.fn(answer);
  const rabbit = new RabbitApplication({ url: broker.url, credentials, log: (entry) => entries.push(entry) });
  const count = (event: LogEntry['event']) => entries.filter((entry) => entry.event === event).length;
  return { rabbit, credentials, entries, count };
}

test.for([
  ['expiresAt', () => lasting(MINUTE)],
  ['a JWT', () => jwt(MINUTE)],
  ['expiresAt, before the claim of a JWT', () => ({ ...lasting(MINUTE), password: jwt(DAY).password })],
  ['a JWT from a clock that is a day ahead', () => jwt(MINUTE, DAY)],
  ['a JWT from a clock that is a day behind', () => jwt(MINUTE, -DAY)],
] as const)('both connections are renewed at half time, by %s', async ([, answer]) => {
  const { rabbit, count } = create(answer);
  await rabbit.start();
  await vi.advanceTimersByTimeAsync(29 * SECOND);
  expect(count('credentials.renewed')).toBe(0);
  await vi.advanceTimersByTimeAsync(2 * MINUTE);
  expect([count('credentials.renewed'), count('connection.lost')]).toEqual([8, 0]);
});

test('a token that looks expired, but that the broker takes, is asked for every two seconds', async () => {
  const { rabbit, credentials, count } = create(() => jwt(MINUTE, -DAY, false));
  await rabbit.start();
  credentials.mockClear();
  await vi.advanceTimersByTimeAsync(9 * SECOND);
  expect([credentials.mock.calls.length, count('connection.lost')]).toEqual([8, 0]);
});

test.for([
  ['last for ten years', () => lasting(3650 * DAY)],
  ['have no expiry', () => ({ username: 'u', password: 'p' })],
  ['only look like a JWT', () => ({ username: 'u', password: 'one.two.three' })],
  ['are a JWT with no claims', () => ({ username: 'u', password: 'e30.bnVsbA.c2ln' })],
] as const)('credentials that %s are not asked for again soon', async ([, answer]) => {
  const { rabbit, credentials } = create(answer);
  await rabbit.start();
  await vi.advanceTimersByTimeAsync(MINUTE);
  expect(credentials).toHaveBeenCalledTimes(2);
});

test('a cached token that is replaced just before it expires causes no warning', async () => {
  let cached = lasting(MINUTE);
  const { rabbit, entries, count } = create(() => cached);
  await rabbit.start();
  await vi.advanceTimersByTimeAsync(59 * SECOND);
  cached = lasting(MINUTE);
  await vi.advanceTimersByTimeAsync(5 * SECOND);
  expect([count('credentials.renewed'), entries.filter(({ level }) => level === 'warn')]).toEqual([2, []]);
});

test('a slow answer counts, although the function was called again meanwhile', async () => {
  const { rabbit, credentials, count } = create(() => lasting(MINUTE));
  await rabbit.start();
  credentials.mockImplementation(() => new Promise((resolve) => setTimeout(resolve, 25 * SECOND, lasting(DAY))));
  await vi.advanceTimersByTimeAsync(2 * MINUTE);
  expect([count('connection.lost'), rabbit.health().status]).toEqual([0, 'up']);
});

test.for([new Date(Number.NaN), 1_900_000_000, '2030-01-01', null])('expiresAt: %s is refused', async (expiresAt) => {
  const { rabbit } = create(() => ({ ...lasting(0), expiresAt: expiresAt as Date }));
  expect((await rejection(rabbit.start())).message).toContain('expiresAt as a valid Date');
});

test('a stop does not wait for a renewal, and none follows it', async () => {
  const { rabbit, credentials, entries } = create(() => lasting(MINUTE));
  await rabbit.start();
  const answer = gate();
  credentials.mockImplementation(() => answer.opened.then(() => lasting(MINUTE)));
  await vi.advanceTimersByTimeAsync(31 * SECOND);

  await rabbit.stop();
  answer.open();
  await vi.advanceTimersByTimeAsync(5 * MINUTE);

  expect(credentials).toHaveBeenCalledTimes(4);
  expect([entries.filter(({ event }) => event.startsWith('credentials.')), vi.getTimerCount()]).toEqual([[], 0]);
});
