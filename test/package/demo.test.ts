import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { processesIn } from '../private-broker/processes.js';
import { eventually } from '../support/waiting.js';
import { run } from './run.js';

test('npm run demo starts a broker, shows five outcomes, exits and leaves nothing', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const env = { TMPDIR: folder, RABBITMQ_URL: '', DOCKER_HOST: `unix://${folder}/no-engine.sock` };

  const output = await run('npm', ['run', 'demo'], { env });

  expect(output).toContain('Starting a private RabbitMQ');
  expect(output.match(/(?<=^ {3}).*/gm)).toEqual([
    'charged for 2 x carrot on attempt 1',
    expect.stringMatching(
      /^parked in demo\.billing\.dlq: .*item should not be empty.*quantity must not be less than 1/,
    ),
    'attempt 1 failed: the payment gateway timed out',
    'attempt 2 failed: the payment gateway timed out',
    'charged for 5 x clover on attempt 3',
    'cancelled 1 x parsley, which came back as order.expired',
    expect.stringMatching(/^UnroutableError: .*order\.misspelt/),
  ]);
  expect(readdirSync(folder).filter((name) => name.startsWith('leveret'))).toEqual([]);
  await eventually(() => expect(processesIn(folder)).toEqual([]), 30_000);
});
