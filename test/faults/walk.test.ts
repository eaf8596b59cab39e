import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Ledger } from '../../tools/walk/ledger.js';
import { audit } from '../../tools/walk/outbox/audit.js';
import { type Scenario, scenarioOf, simplifications } from '../../tools/walk/scenario.js';
import { repository, run } from '../package/run.js';

test('the first seeds of the random walk pass', { timeout: 400_000 }, async () => {
  const args = ['--import', 'tsx', 'walk/main.ts', '--count', '24', '--seconds', '1', '--verbose'];
  const output = await run(process.execPath, args, { cwd: join(repository, 'tools'), timeout: 390_000 });

  expect(output).toContain('24 of 24 seeds passed');
  for (const reader of ['named', 'unnamed', 'lastOffset']) expect(output).toContain(`on a stream (${reader})`);
});

test('the first seeds with an outbox pass', { timeout: 400_000 }, async () => {
  const args = ['--import', 'tsx', 'walk/main.ts', '--outbox', '--count', '13', '--seconds', '1', '--verbose'];
  const output = await run(process.execPath, args, { cwd: join(repository, 'tools'), timeout: 390_000 });

  expect(output).toContain('13 of 13 seeds passed');
  expect(new Set(output.match(/(?<=passed with )\S+ on \w+/g)).size).toBe(13);
  for (const fault of ['restart', 'reset', 'silence', 'full pool', 'long transaction']) expect(output).toContain(fault);
});

test('the audit of an outbox finds each broken promise', () => {
  const commits = [
    ...[1, 2, 3].map((n) => ({ n, kind: 'message', lane: 0 })),
    ...[4, 5].map((n) => ({ n, kind: 'schedule', lane: null })),
    { n: 4, kind: 'cancelled', lane: null },
    { n: 5, kind: 'too late', lane: null },
  ];

  expect(audit(commits, [5, 1, 2, 3])).toEqual([]);
  expect(audit(commits, [2, 1, 3, 3, 4, 6])).toEqual([
    { promise: 'each commit has an effect', detail: '5' },
    { promise: 'no second effect', detail: '3' },
    { promise: 'no effect without a commit', detail: '6' },
    { promise: 'no cancelled schedule fires', detail: '4' },
    { promise: 'order by key', detail: '1' },
  ]);
});

test('the seed decides the scenario, and a simpler one has one thing less', () => {
  expect(scenarioOf(1)).toEqual(scenarioOf(1));
  expect(scenarioOf(1)).not.toEqual({ ...scenarioOf(2), seed: 1 });
  expect(simplifications({ seed: 1, orderBy: true, behaviours: ['slow'], faults: ['cut'] })).toEqual([
    { seed: 1, orderBy: true, behaviours: ['slow'], faults: [] },
    { seed: 1, orderBy: true, behaviours: [], faults: ['cut'] },
    { seed: 1, behaviours: ['slow'], faults: ['cut'] },
  ]);
});

test("the walk's ledger finds each broken promise", () => {
  const ledger = new Ledger({ seed: 1, orderBy: true, behaviours: [], faults: ['stop'] });
  const [first, second, early, parked, lost] = [0, 0, 60_000, 0, 0].map((delay) =>
    Object.assign(ledger.add({ key: 1, behaviour: 'good', wait: 0 }, 'a/b', delay), { isConfirmed: true }),
  );

  ledger.began(early!.job, 1, 'a/b');
  for (let calls = 0; calls < 20; calls++) ledger.began(first!.job, 1, 'a/other');
  for (const { job } of [second!, first!, first!, early!]) ledger.succeeded(job);
  ledger.parked(parked!.job, 'no');
  ledger.close();

  expect(ledger.open).toEqual([lost]);
  expect(ledger.breaches.map(({ promise }) => promise)).toEqual([
    'never early',
    'one handler for a key',
    'same route',
    'no good message parked',
    'no hot loop',
    'no second delivery after a stop',
    'order by key',
  ]);
});

const jobOf = (id: number) => ({ id, key: 1, behaviour: 'good', wait: 0 }) as const;

/** Each step is the offset of a message that is handled, or in a list, of one that fails. */
function breachesOnStream(options: Partial<Scenario>, ...steps: (number | [number])[]) {
  const ledger = new Ledger({ seed: 1, stream: 'named', behaviours: ['fails once'], faults: ['stop'], ...options });
  for (const step of steps) {
    const offset = Number(step);
    ledger.stream!.began(jobOf(offset), offset);
    if (step === offset) ledger.stream!.succeeded(jobOf(offset), offset);
  }
  ledger.close();
  return ledger.breaches.map(({ promise }) => promise);
}

test('on a stream, the ledger lets a stop repeat only what had overtaken an unfinished message', () => {
  expect(breachesOnStream({ concurrency: 4 }, [0], 1, 0, 1)).toEqual([]);
  expect(breachesOnStream({ concurrency: 4 }, 0, 1, 0, 1)).toEqual(['no second delivery after a stop']);
  expect(breachesOnStream({}, [0], 1, 0, 1)).toEqual(['no second delivery after a stop']);
  expect(breachesOnStream({ faults: ['cut'] }, 0, 0)).toEqual([]);
  expect(breachesOnStream({ stream: 'unnamed', faults: ['cut'] }, 0, 0)).toEqual(['no second delivery within one run']);
  expect(breachesOnStream({ stream: 'lastOffset' }, [0], 1, 0)).toEqual(['one effect for each message']);
});

test.for([
  ['a copy', [[], []]],
  ['a retry', [['retry-count']]],
] as const)('the ledger finds %s in a stream', ([, messages]) => {
  const ledger = new Ledger({ seed: 1, stream: 'named', behaviours: [], faults: ['cut'] });
  ledger.stream!.found(messages.map((headers) => ({ job: jobOf(0), headers })));

  expect(ledger.breaches).toMatchObject([{ promise: 'nothing added to the stream' }]);
});
