import { expect } from 'vitest';
import { test } from '../support/index.js';
import { file, leveret, management } from './command.js';

test('a file that does not exist is a wrong call', async () => {
  expect(await leveret(['check', '--config', 'absent.yml'])).toMatchObject({
    code: 2,
    stderr: 'There is no file "absent.yml".\n',
  });
});

test('shows no password, whatever goes wrong', async ({ vhost }) => {
  const url = vhost.url.replace(':guest@', ':hunter2@');
  const results = await Promise.all([
    leveret(['status', 'billing', '--url', url]),
    leveret(['status', `--ulr=${url}`]),
    leveret(['status', '--url', url.replace('hunter2', 'hunter2/#')]),
    leveret(['status', '--url', vhost.url, '-m', management[1]!.replace('//', '//guest:hunter2@')]),
    leveret(['check', '--json', '--app', file('cjs', `throw new Error('No way to ${url}');`)]),
  ]);

  expect(results.map(({ code }) => code)).toEqual([1, 2, 2, 1, 1]);
  expect(JSON.stringify(results)).not.toContain('hunter2');
});
