import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Ledger } from '../../tools/chaos/ledger.js';
import { schedule } from '../../tools/chaos/schedule.js';
import { repository, run } from '../package/run.js';

const chaos = (...flags: string[]) =>
  run(process.execPath, ['--import', 'tsx', 'chaos/main.ts', ...flags], { cwd: join(repository, 'tools') });

test('a short chaos run loses nothing and leaves nothing unsettled', async () => {
  const output = await chaos('--messages', '10000', '--seconds', '160');
  const figures = Object.fromEntries(
    [...output.matchAll(/^(\w.*?) +(\d+)$/gm)].map(([, name, n]) => [name, Number(n)]),
  );

  expect(figures).toMatchObject({ sent: 10_000, confirmed: 10_000, handled: 9990, parked: 10, lost: 0, unsettled: 0 });
});

test('a chaos run refuses a bad flag', async () => {
  await expect(chaos('--messages', 'many')).rejects.toThrow('--messages must be an integer');
});

test('the seed decides the faults', () => {
  const faults = (seed: number) => schedule(seed, 200_000, { nodes: 3, consumers: 2 });
  expect(faults(1)).toEqual(faults(1));
  expect(faults(1)).not.toEqual(faults(2));
});

test('the ledger tells what went wrong, and waits for the rest of half a line', () => {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (page: number, text: string) => appendFileSync(join(folder, `${page}.ledger`), text);
  write(1, 'sent a\nsent b\nsent c\nsent d\nsent e\nconfirmed a\nconfirmed b\nconfirmed c\nnot-sent d\n');
  write(2, 'handled a\nhandled d\nhandled c');
  write(3, 'handled a\nparked b\n');
  const ledger = new Ledger(folder);

  expect(ledger.read().balance()).toEqual({ duplicated: ['a'], lost: ['c'], hanging: ['e'], ghosts: ['d'] });
  write(2, '\n');
  expect(ledger.read().balance()).toMatchObject({ duplicated: ['a'], lost: [] });
});
