import { expect, test } from 'vitest';
import { circuitBreakerSettings } from '../../../packages/core/src/listener/options/circuit-breaker-options';
import { CircuitBreaker } from '../../../packages/core/src/listener/scheduling/circuit-breaker';
import type { Evidence } from '../../../packages/core/src/listener/state/history';

function setUp(options = {}) {
  let now = 0;
  const breaker = new CircuitBreaker(circuitBreakerSettings(options)!, () => now);
  const evidence = new Map<unknown, Evidence>();
  /** One call after another: S succeeds, F fails on a new message, and a small letter fails on that message. Gives the last verdict. */
  const run = (calls: string) => {
    let last: string | undefined;
    for (const call of calls) {
      const trial = breaker.begin();
      const message = call === 'F' ? Symbol() : call;
      if (call === 'S') breaker.succeed(trial);
      else {
        const verdict = breaker.judge(trial, evidence.get(message));
        evidence.set(message, verdict.evidence);
        if (verdict.doubt) breaker.fail(trial, message);
        last = verdict.doubt ?? 'its own fault';
      }
      breaker.endProbe(false);
    }
    return last;
  };
  return {
    breaker,
    run,
    wait: (millis: number) => (now += millis),
    timeToProbe: () => Math.round(breaker.probeAt - now),
  };
}

test.for([
  ['FFFF', {}, undefined],
  ['FFFFF', {}, { failed: 5, of: 5 }],
  ['SSSFF', {}, undefined],
  ['SSSFFF', {}, { failed: 3, of: 6 }],
  ['S'.repeat(100) + 'F'.repeat(9), {}, undefined],
  ['S'.repeat(100) + 'F'.repeat(10), {}, { failed: 10, of: 20 }],
  ['SSF'.repeat(100), {}, undefined],
  ['a'.repeat(100), {}, undefined],
  ['abcd'.repeat(25), {}, undefined],
  ['a'.repeat(100), { minimumCalls: 1 }, undefined],
  ['a'.repeat(100), { window: 1 }, undefined],
  ['aSaSaSa', { minimumCalls: 1, failureRatio: 0 }, undefined],
  ['ab', { minimumCalls: 1 }, { failed: 2, of: 2 }],
  ['ab', { window: 1 }, { failed: 2, of: 2 }],
] as const)('after %s with %j, its opening is %j', ([calls, options, opening]) => {
  const { breaker, run } = setUp(options);
  run(calls);
  expect(breaker.opening).toEqual(opening);
});

test.for([
  ['a', 'unproven'],
  ['Saaa', 'unproven'],
  ['aSa', 'its own fault'],
  ['aSaa', 'its own fault'],
  ['abSba', 'its own fault'],
  ['SSSaSFa', 'its own fault'],
  // Two new failures may be the start of an outage.
  ['SSSSaSFFa', 'unproven'],
  ['SSSSaSFFaSa', 'its own fault'],
  ['aFFFFa', 'outage'],
  ['aFFFFaSa', 'its own fault'],
  // It first failed as a probe, and one success in an outage proves little.
  ['FFFFFaSa', 'unproven'],
  ['FFFFFaSaSa', 'its own fault'],
  ['FFFFFaSSSSSa', 'its own fault'],
])('after %s, the last failure is %s', ([calls, verdict]) => {
  expect(setUp().run(calls!)).toBe(verdict);
});

test('the success of a call that began before the failure proves nothing', () => {
  const { breaker, run } = setUp();
  const earlier = breaker.begin();
  run('a');
  breaker.succeed(earlier);
  expect(run('a')).toBe('unproven');
});

test('the wait before a probe doubles up to maxDelay, and starts anew after a success', () => {
  const { run, wait, timeToProbe, breaker } = setUp();
  run('FFFFF');
  const waits = Array.from({ length: 7 }, () => {
    const millis = timeToProbe();
    wait(millis);
    run('F');
    return millis / 1000;
  });
  expect(waits).toEqual([1, 2, 4, 8, 16, 30, 30]);

  run('SFFFF');
  expect(breaker.opening).toBeUndefined();
  run('F');
  expect(timeToProbe()).toBe(1000);
});

test.for([
  [true, 0],
  [false, 1000],
] as const)(
  'one probe runs at a time, and if its message was hopeless (%s) the next waits %i ms',
  ([wasHopeless, millis]) => {
    const { run, wait, breaker, timeToProbe } = setUp();
    run('FFFFF');
    wait(1000);
    breaker.begin();
    expect(timeToProbe()).toBe(Infinity);
    breaker.endProbe(wasHopeless);
    expect(timeToProbe()).toBe(millis);
  },
);

test('calls from before it opened neither close it nor lengthen the wait', () => {
  const { run, breaker, timeToProbe } = setUp();
  const [slow, slower] = [breaker.begin(), breaker.begin()];
  run('FFFFF');
  breaker.succeed(slow);
  breaker.fail(slower, 'slower');
  expect([breaker.opening, timeToProbe()]).toEqual([{ failed: 5, of: 5 }, 1000]);
});

test('a reset closes it, and disregards the calls that are running', () => {
  const { run, breaker } = setUp({ minimumCalls: 1 });
  const running = [breaker.begin(), breaker.begin()];
  run('FF');
  breaker.reset();
  for (const trial of running) breaker.fail(trial, trial);
  expect([breaker.opening, breaker.isFailing, breaker.probeAt]).toEqual([undefined, false, Infinity]);
});
