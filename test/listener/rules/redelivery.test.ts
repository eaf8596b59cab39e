import { expect, test } from 'vitest';
import { DeliveryLimit } from '../../../packages/core/src/listener/plans/delivery-limit';
import {
  judgeRedelivery,
  type RedeliveryFacts,
  type RedeliveryVerdict,
} from '../../../packages/core/src/listener/settling/redelivery';

const LIMITS = {
  'no limit': new DeliveryLimit(-1, false),
  'the default limit': new DeliveryLimit(undefined, false),
  'a limit of 4': new DeliveryLimit(4, false),
  'a limit of 4 and a dead letter': new DeliveryLimit(4, true),
};
const usual: RedeliveryFacts = {
  count: 0,
  crashes: undefined,
  keepsOrder: false,
  isFirst: false,
  isBehindSuspect: false,
  wasRequeued: false,
  isBystander: false,
};
const runs = { isolation: 0 };
const alone = (seconds: number) => ({ isolation: 1000 * seconds });

test.for<[keyof typeof LIMITS, Partial<RedeliveryFacts>, RedeliveryVerdict]>([
  ['no limit', { crashes: [0, 0] }, runs],
  ['no limit', { crashes: [1, 0] }, alone(2)],
  ['no limit', { crashes: [3, 2] }, alone(8)],
  ['no limit', { crashes: [4, 3] }, 'crashes'],
  ['no limit', { crashes: [50, 0], isBehindSuspect: true }, alone(300)],
  ['the default limit', { count: 1 }, runs],
  ['the default limit', { count: 2 }, alone(2)],
  ['the default limit', { count: 5, wasRequeued: true }, runs],
  ['the default limit', { count: 2, isBehindSuspect: true }, alone(2)],
  ['the default limit', { count: 3, isBehindSuspect: true }, 'copy'],
  ['the default limit', { count: 3, isBehindSuspect: true, keepsOrder: true }, alone(4)],
  ['the default limit', { count: 3, isBehindSuspect: true, crashes: [2, 1] }, alone(4)],
  ['the default limit', { count: 9, isFirst: true }, alone(256)],
  ['the default limit', { count: 10, isFirst: true }, 'at-limit'],
  ['the default limit', { count: 10, isFirst: true, crashes: [0, 0] }, alone(300)],
  ['the default limit', { count: 17 }, alone(300)],
  ['the default limit', { count: 18 }, 'at-limit'],
  ['the default limit', { count: 18, isBystander: true }, 'copy'],
  ['the default limit', { count: 18, isBystander: true, wasRequeued: true }, 'at-limit'],
  ['a limit of 4', { count: 1 }, alone(2)],
  ['a limit of 4', { count: 4 }, 'at-limit'],
  ['a limit of 4 and a dead letter', { count: 4 }, alone(8)],
])('with %s, %j gives %j', ([limit, facts, verdict]) => {
  expect(judgeRedelivery({ ...usual, ...facts }, LIMITS[limit])).toEqual(verdict);
});
