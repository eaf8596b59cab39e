import { expect, test, vi } from 'vitest';
import { HeldMessage } from '../../../packages/core/src/listener/state/held-message';
import { type MessageState, State, type StateName, STEPS } from '../../../packages/core/src/listener/state/states';
import { realTime } from '../../../packages/core/src/support/clock';

// Written out again, so that a change to the table is a decision. A row is the state before, and x a legal step.
const TABLE = `
             arriving waiting running open checking delayed recovering copying abandoned settled lost
  arriving   .        x       .       .    .        x       x          x       .         x       x
  waiting    .        .       x       .    .        x       .          x       .         x       x
  running    .        x       .       x    x        x       x          x       .         x       x
  open       .        x       .       .    x        x       x          x       .         x       x
  checking   .        x       .       .    .        x       x          x       .         x       x
  delayed    x        x       .       .    .        .       .          x       x         x       x
  recovering .        .       .       .    .        .       .          x       .         x       x
  copying    x        x       .       .    .        x       .          x       x         x       x
  abandoned  .        .       .       .    .        .       .          x       .         .       x
  settled    .        .       .       .    .        .       .          .       .         .       .
  lost       .        .       .       .    .        .       .          .       .         .       .`;

const [names, ...rows] = TABLE.trim()
  .split('\n')
  .map((line) => line.trim().split(/ +/)) as [StateName[], ...string[][]];
const pairs = rows.flatMap(([from, ...cells]) =>
  names.map((to, column) => ({ from: from as StateName, to, isLegal: cells[column] === 'x' })),
);

const WAY_TO: Record<StateName, StateName[]> = {
  arriving: [],
  waiting: ['waiting'],
  running: ['waiting', 'running'],
  open: ['waiting', 'running', 'open'],
  checking: ['waiting', 'running', 'checking'],
  delayed: ['delayed'],
  recovering: ['recovering'],
  copying: ['copying'],
  abandoned: ['copying', 'abandoned'],
  settled: ['settled'],
  lost: ['lost'],
};

function messageIn(name: StateName) {
  const [moved, cancel] = [vi.fn(), vi.fn()];
  const stateOf = (is: StateName): MessageState =>
    is === 'open' ? { is, since: 0 } : is === 'delayed' ? { is, timer: { cancel }, keepsSlot: false } : State[is];
  const fields = { deliveryTag: 1, exchange: '', routingKey: 'q', redelivered: false };
  const wire = { fields, properties: { headers: {} }, content: Buffer.alloc(0) };
  const message = new HeldMessage(wire as never, { plan: { name: 'q' }, run: { clock: realTime }, moved } as never);
  for (const step of WAY_TO[name]) message.move(stateOf(step));
  moved.mockClear();
  return { message, moved, cancel, moveTo: (to: StateName) => message.move(stateOf(to)) };
}

test('the table has every state', () => {
  expect([names, rows.map(([name]) => name)]).toEqual([Object.keys(STEPS), Object.keys(STEPS)]);
});

test.for(pairs.filter(({ isLegal }) => isLegal))('a message goes from $from to $to', ({ from, to }) => {
  const { message, moved, cancel, moveTo } = messageIn(from);
  moveTo(to);
  expect([message.state.is, moved.mock.calls]).toEqual([to, [[message, from]]]);
  expect(cancel).toHaveBeenCalledTimes(from === 'delayed' ? 1 : 0);
  expect(message.isFinished).toBe(to === 'settled' || to === 'lost');
});

test.for(pairs.filter(({ isLegal }) => !isLegal))(
  'a step from $from to $to throws, and changes nothing',
  ({ from, to }) => {
    const { message, moved, cancel, moveTo } = messageIn(from);
    expect(() => moveTo(to)).toThrow(`A message cannot go from ${from} to ${to}.`);
    expect([message.state.is, moved.mock.calls, cancel.mock.calls]).toEqual([from, [], []]);
  },
);

test('a message is idle only where nothing is at work on it', () => {
  expect(names.filter((name) => messageIn(name).message.isIdle)).toEqual([
    'arriving',
    'waiting',
    'delayed',
    'abandoned',
  ]);
});
