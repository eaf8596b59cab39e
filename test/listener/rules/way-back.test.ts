import { expect, test } from 'vitest';
import {
  inOrder,
  type ReturnFacts,
  type ReturnReason,
  wayBack,
  type WayBack,
} from '../../../packages/core/src/listener/state/way-back';

const REASONS: ReturnReason[] = ['stop', 'pause', 'timeout', 'breaker'];
const usual: ReturnFacts = {
  isFromStream: false,
  isNoAck: false,
  keepsOrder: false,
  risk: 'none',
  isRequeueFree: false,
  fits: true,
  canCopy: true,
  canFinish: false,
  isHeldUp: false,
};
const keepsOrder = true;

// The last column has the way for a stop, a pause, a consumer timeout and the breaker.
test.for<[Partial<ReturnFacts>, string]>([
  [{}, 'requeue requeue requeue copy'],
  [{ canCopy: false }, 'requeue requeue requeue hold'],
  [{ fits: false }, 'requeue hold hold hold'],
  [{ isFromStream: true }, 'requeue requeue hold hold'],
  [{ isNoAck: true, canFinish: true }, 'finish hold hold hold'],
  [{ isNoAck: true }, 'copy hold hold hold'],
  [{ isNoAck: true, canCopy: false }, 'requeue hold hold hold'],
  [{ risk: 'redelivered', canFinish: true }, 'copy hold copy copy'],
  [{ risk: 'redelivered', canCopy: false, canFinish: true }, 'finish hold finish hold'],
  [{ risk: 'near-limit', canCopy: false }, 'requeue hold requeue hold'],
  [{ keepsOrder }, 'requeue requeue requeue hold'],
  [{ keepsOrder, risk: 'redelivered' }, 'requeue hold requeue hold'],
  [{ keepsOrder, risk: 'redelivered', canFinish: true }, 'finish hold requeue hold'],
  [{ keepsOrder, risk: 'near-hidden-limit' }, 'copy hold requeue hold'],
  [{ keepsOrder, risk: 'near-hidden-limit', isHeldUp: true }, 'requeue hold requeue hold'],
  [{ keepsOrder, risk: 'near-limit', isHeldUp: true }, 'copy hold copy hold'],
  [{ keepsOrder, risk: 'near-limit', isRequeueFree: true }, 'copy hold requeue hold'],
  [{ keepsOrder, risk: 'near-limit', canCopy: false }, 'requeue hold requeue hold'],
])('%j: %s', ([facts, ways]) => {
  expect(REASONS.map((reason) => wayBack(reason, { ...usual, ...facts })).join(' ')).toBe(ways);
});

const everyCase = Object.keys(usual)
  .reduce<object[]>(
    (cases, key) => {
      const values = key === 'risk' ? ['none', 'redelivered', 'near-hidden-limit', 'near-limit'] : [false, true];
      return cases.flatMap((facts) => values.map((value) => ({ ...facts, [key]: value })));
    },
    REASONS.map((reason) => ({ reason })),
  )
  .map((each) => each as ReturnFacts & { reason: ReturnReason })
  .map((each) => ({ ...each, way: wayBack(each.reason, each) }));

test.for<[string, (each: (typeof everyCase)[number]) => boolean]>([
  ['holds a message at a stop', (it) => it.way === 'hold' && it.reason === 'stop'],
  ['copies what cannot be copied', (it) => it.way === 'copy' && !it.canCopy],
  ['copies into a stream', (it) => it.way === 'copy' && it.isFromStream],
  ['finishes what has no time', (it) => it.way === 'finish' && !it.canFinish],
  [
    'breaks an order while no limit is near',
    (it) => it.way === 'copy' && it.keepsOrder && !it.isNoAck && !it.risk.startsWith('near'),
  ],
  [
    'overfills a queue, except at a stop',
    (it) => it.way !== 'hold' && !it.fits && !it.isFromStream && it.reason !== 'stop',
  ],
])('it never %s', ([, isWrong]) => {
  expect(everyCase.filter(isWrong)).toEqual([]);
});

test.for([
  ['', ''],
  ['requeue requeue', 'requeue requeue'],
  ['requeue copy requeue', 'copy copy copy'],
  ['copy requeue hold', 'hold hold hold'],
  ['requeue finish requeue', 'finish finish requeue'],
  ['copy finish requeue', 'finish finish requeue'],
  ['finish requeue copy', 'finish copy copy'],
])('in order, "%s" becomes "%s"', ([ways, expected]) => {
  expect(inOrder(ways!.split(' ').filter(Boolean) as WayBack[]).join(' ')).toBe(expected);
});
