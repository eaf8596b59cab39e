import { expect, test } from 'vitest';
import { run } from '../package/run.js';

test.for([[[]], [['--experimentalDecorators']]])(
  'a wrong key, payload, state or timer is a compile error, with %j',
  { timeout: 120_000 },
  async ([own]) => {
    const flags = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'node20', '--types', 'node'];
    expect(await run('node_modules/.bin/tsc', [...flags, ...own, 'test/sagas/fixtures/types.ts'])).toBe('');
  },
);
