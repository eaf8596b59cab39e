import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { describe, expect } from 'vitest';
import { test } from '../support/index.js';
import { file, leveret, moduleOf, report } from './command.js';

const tsx = `--import ${pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href}`;

describe('a module', () => {
  test('in TypeScript that awaits start() is read, takes no message, and runs no further', async ({ vhost, peer }) => {
    await peer.channel.assertQueue('billing');
    await peer.put('billing', 1);

    const env = { APP_URL: vhost.url, NODE_OPTIONS: tsx };
    const { stdout, stderr, code } = await leveret(['check', '--app', 'decorated.mts', '--json'], { env });

    expect([code, stderr]).toEqual([0, 'loading\n']);
    expect(JSON.parse(stdout).toCreate).toEqual(expect.arrayContaining(['exchange "orders"', 'queue "billing.dlq"']));
    expect(await vhost.queueNames()).toEqual(['billing']);
    expect((await peer.take('billing')).fields.redelivered).toBe(false);
  });

  test('may export a function that builds a Nest application, on another copy of the package', async ({ vhost }) => {
    const app = fileURLToPath(new URL('fixtures/nest.cjs', import.meta.url));
    const { toCreate, code } = await report(['check', '--app', app], { env: { APP_URL: vhost.url } });

    expect([code, toCreate]).toEqual([0, expect.arrayContaining(['queue "billing"', 'queue "billing.dlq"'])]);
    expect(await vhost.queueNames()).toEqual([]);
  });

  test('is read once a main() that it does not await starts, or its function gives what it has built', async () => {
    const built = `import { RabbitApplication } from 'leveret';
      const rabbit = new RabbitApplication();
      const main = async () => {
        await new Promise((resolve) => setTimeout(resolve, 100));
        await rabbit.listen({ queue: 'billing' }, () => {});
        return rabbit;
      };`;

    for (const end of ['main().then(() => rabbit.start());', 'export default main;'])
      expect(await report(['check', '--app', file('mjs', built + end)])).toMatchObject({ code: 0, listeners: 1 });
  });

  test('fails the check with a listen() that rejects unawaited, but not with a send', async () => {
    const rest = `rabbit.listen({ queue: 'billing', concurency: 2 }, () => {}); rabbit.template.convertAndSend('', 'a', 1);`;

    expect(await report(['check', ...moduleOf({}, rest)])).toMatchObject({
      code: 1,
      listeners: 0,
      problems: [expect.stringContaining('concurency')],
      warnings: [expect.stringContaining('left a rejection unhandled'), expect.stringContaining('no listeners')],
    });
  });

  test('that has no application, or cannot load, is told what to do', async () => {
    const [empty, typed] = await Promise.all([
      leveret(['check', '--app', file('mjs', 'export default {};')]),
      leveret(['topology', '--app', file('ts', 'enum Kind { One }')]),
    ]);

    expect(empty).toMatchObject({ code: 2, stderr: expect.stringContaining('exports no RabbitApplication') });
    expect(typed).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('--import tsx') });
  });
});
