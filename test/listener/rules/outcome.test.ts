import { expect, test } from 'vitest';
import { RetryPolicy } from '../../../packages/core/src/listener/options/retry-policy';
import { decideOutcome } from '../../../packages/core/src/listener/settling/outcome';
import {
  ConversionError,
  NonRetryableError,
  RetryAfterError,
  ValidationError,
} from '../../../packages/core/src/support/errors';

const recoverer = () => {};
const deadLetter = { exchange: 'dead', key: 'gone' };
const last = { number: 3 };
const usual = {
  error: new Error('no'),
  step: 'attempt',
  number: 1,
  isRequest: false,
  lacksKey: false,
  bounces: 0,
  rejections: 0,
  retry: new RetryPolicy({ attempts: 3, delays: [100, 500] }),
  retriesLocally: false,
  recoverer: 'park',
  deadLetter: undefined,
  isTemporary: false,
};
const retried = (delay: number, mode = 'broker') => ({ status: 'retried', delay, mode });
const parked = { status: 'parked' };

test.each([
  ['a first failure', {}, retried(100)],
  ['a second failure', { number: 2 }, retried(500)],
  ['a failure where retries are local', { retriesLocally: true }, retried(100, 'local')],
  ['the last attempt', last, parked],
  ['an attempt past the last', { number: 9 }, parked],
  ['no retries', { retry: new RetryPolicy(false) }, parked],
  ['a thrown value that is no error', { error: undefined }, retried(100)],
  ['a NonRetryableError', { error: new NonRetryableError('no') }, parked],
  ['an unreadable payload', { error: new ConversionError('no') }, parked],
  ['an invalid payload', { error: new ValidationError('no', []) }, parked],
  ['a key that cannot be read', { lacksKey: true }, parked],
  ['a RetryAfterError', { error: new RetryAfterError('30d') }, retried(30 * 86_400_000)],
  [
    'a local wait past the longest timer',
    { error: new RetryAfterError('30d'), retriesLocally: true },
    retried(24 * 86_400_000, 'local'),
  ],
  ['a RetryAfterError at the last attempt', { ...last, error: new RetryAfterError(5) }, parked],
  ['a request', { isRequest: true }, { status: 'answered' }],
  ['a request where failures are rejected', { isRequest: true, recoverer: 'reject' }, { status: 'answered' }],
  ['a request with a recoverer function', { isRequest: true, recoverer }, { status: 'recovered', recoverer }],
  ['a recoverer function with attempts left', { recoverer }, retried(100)],
  ['a recoverer function', { ...last, recoverer }, { status: 'recovered', recoverer }],
  ['a recoverer function that failed', { step: 'recovery', recoverer }, parked],
  ['reject', { ...last, recoverer: 'reject', rejections: 9 }, { status: 'rejected' }],
  ['a loop of rejects', { ...last, recoverer: 'reject', rejections: 10 }, { ...parked, isLooping: true }],
  [
    'dead-letter',
    { ...last, recoverer: 'dead-letter', deadLetter, bounces: 9 },
    { status: 'dead-lettered', ...deadLetter },
  ],
  [
    'a dead-letter loop',
    { ...last, recoverer: 'dead-letter', deadLetter, bounces: 10 },
    { ...parked, isLooping: true },
  ],
  ['a dead-letter route that refused', { step: 'recovery', recoverer: 'dead-letter', deadLetter }, parked],
  ['park on a queue with a dead-letter route', { ...last, deadLetter }, parked],
  ['a temporary queue', { ...last, isTemporary: true }, { status: 'dropped' }],
  ['a failed recovery on a temporary queue', { step: 'recovery', isTemporary: true, recoverer }, { status: 'dropped' }],
])('%s', (_name, differences, outcome) => {
  const facts = Object.freeze({ ...usual, ...differences }) as never;
  expect(decideOutcome(facts, facts, facts)).toEqual(outcome);
});
