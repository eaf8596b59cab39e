import { expect, onTestFinished, test } from 'vitest';
import { eventually, Peer } from '../support/index.js';
import { launch } from './command.js';

test('dev runs a broker with the management page until Ctrl-C', async () => {
  const { child, output, ended } = launch(['dev', '--json']);
  onTestFinished(() => void child.kill('SIGKILL'));
  const { url, managementUrl } = await eventually(() => JSON.parse(output.stdout), 100_000);

  expect(await (await fetch(managementUrl)).text()).toContain('RabbitMQ Management');
  await (await Peer.connect(url.replace('//', '//guest:guest@'))).close();
  child.kill('SIGINT');

  expect((await ended).code).toBe(0);
  await expect(fetch(managementUrl)).rejects.toThrow();
});
