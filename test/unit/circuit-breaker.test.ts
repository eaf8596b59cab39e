import { expect, test } from 'vitest';
import { circuitBreakerSettings } from '../../packages/core/src/listener/options/circuit-breaker-options';
import { CircuitBreaker } from '../../packages/core/src/listener/scheduling/circuit-breaker';

function setUp(options = {}) {
  let now = 0;
  const breaker = new CircuitBreaker(circuitBreakerSettings(options)!, () => now);
  /** One call after another: S succeeds, and F fails. */
  const run = (calls: string) => {
    for (const outcome of calls) {
      const isProbe = breaker.opening !== undefined;
      const call = breaker.begin();
      breaker[outcome === 'S' ? 'succeed' : 'fail'](call, isProbe);
      breaker.end(call, false);
    }
  };
  const wait = (millis: number) => {
    now += millis;
    breaker.advance();
  };
  return { breaker, run, wait, timeToChange: () => breaker.nextChangeAt - now };
}

test.for([
  ['FFFF', undefined],
  ['FFFFF', { failed: 5, of: 5 }],
  ['SSSFF', undefined],
  ['SSSFFF', { failed: 3, of: 6 }],
  ['S'.repeat(100) + 'F'.repeat(9), undefined],
  ['S'.repeat(100) + 'F'.repeat(10), { failed: 10, of: 20 }],
  ['SSF'.repeat(100), undefined],
] as const)('after %s, its opening is %j', ([calls, opening]) => {
  const { breaker, run } = setUp();
  run(calls);
  expect(breaker.opening).toEqual(opening);
});

test('the wait before a probe doubles up to maxDelay, and starts anew after a success', () => {
  const { run, wait, timeToChange, breaker } = setUp();
  run('FFFFF');
  const waits = Array.from({ length: 7 }, () => {
    const millis = timeToChange();
    wait(millis - 1);
    expect(breaker.isProbeDue).toBe(false);
    wait(1);
    expect(breaker.isProbeDue).toBe(true);
    run('F');
    return millis / 1000;
  });
  expect(waits).toEqual([1, 2, 4, 8, 16, 30, 30]);

  run('SFFFF');
  expect(breaker.opening).toBeUndefined();
  run('F');
  expect(timeToChange()).toBe(1000);
});

test('one probe runs at a time, and one on a hopeless message is followed at once', () => {
  const { run, wait, breaker } = setUp();
  run('FFFFF');
  wait(1000);
  const probe = breaker.begin();
  wait(60_000);
  expect(breaker.isProbeDue).toBe(false);
  breaker.end(probe, true);
  expect(breaker.isProbeDue).toBe(true);
});

test('any other probe that says nothing is followed after the usual wait', () => {
  const { run, wait, breaker, timeToChange } = setUp();
  run('FFFFF');
  wait(1000);
  breaker.end(breaker.begin(), false);
  expect(timeToChange()).toBe(1000);
});

test('calls from before it opened neither close it nor lengthen the wait', () => {
  const { run, breaker, timeToChange } = setUp();
  const [slow, slower] = [breaker.begin(), breaker.begin()];
  run('FFFFF');
  breaker.succeed(slow, false);
  breaker.fail(slower, false);
  expect([breaker.opening, timeToChange()]).toEqual([{ failed: 5, of: 5 }, 1000]);
});

test('a kept message opens it, unless a later call succeeds within the delay', () => {
  const { run, wait, breaker } = setUp();
  run('F');
  const first = breaker.awaitSuccess();
  wait(999);
  expect(breaker.verdictOn(first)).toBe('unproven');
  run('S');
  wait(60_000);
  expect([breaker.opening, breaker.verdictOn(first)]).toEqual([undefined, 'its-own-fault']);

  run('F');
  const second = breaker.awaitSuccess();
  wait(1000);
  expect([breaker.opening, breaker.verdictOn(second)]).toEqual(['no-success', 'unproven']);
});

test('the success of a call that began earlier proves nothing, and only puts the opening off', () => {
  const { run, wait, breaker, timeToChange } = setUp();
  const earlier = breaker.begin();
  run('F');
  const kept = breaker.awaitSuccess();
  wait(600);
  breaker.succeed(earlier, false);
  expect([breaker.verdictOn(kept), timeToChange()]).toEqual(['unproven', 1000]);
});

test('a failure after the success puts the verdict off until the next success', () => {
  const { run, breaker } = setUp();
  run('SSSF');
  const kept = breaker.awaitSuccess();
  run('SF');
  expect(breaker.verdictOn(kept)).toBe('unproven');
  run('S');
  expect(breaker.verdictOn(kept)).toBe('its-own-fault');
});

test('a reset closes it, and disregards what was kept and what is running', () => {
  const { run, breaker, timeToChange } = setUp({ minimumCalls: 1 });
  const running = breaker.begin();
  run('F');
  const kept = breaker.awaitSuccess();
  breaker.reset();
  breaker.fail(running, false);
  expect([breaker.opening, breaker.verdictOn(kept), timeToChange()]).toEqual([undefined, 'forgotten', Infinity]);
});
