import { connect } from 'amqplib';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, inject } from 'vitest';
import { baseTest as test } from '../support/index.js';
import { copyProject, install } from './install.js';
import { compilers, temporaryFolder, tsx, writeTsconfig } from './project.js';
import { repository, run } from './run.js';

const root = temporaryFolder();
const example = readFileSync(new URL('fixtures/first-example.ts', import.meta.url), 'utf8');

/** An install from git downloads every development dependency, and on a new machine none is cached. */
const INSTALL_TIMEOUT = 600_000;

const SOURCES = {
  'npm pack': (cwd: string) => copyProject(inject('packedInstall'), cwd),
  'git+file': async (cwd: string) => install(cwd, await commit()),
};

describe.concurrent.each(Object.keys(SOURCES))('installed from %s, the first example runs', (source) => {
  const cwd = join(root, source.replace(/\W/, '-'));

  beforeAll(async () => {
    await SOURCES[source](cwd);
    writeExample(cwd);
  }, INSTALL_TIMEOUT);

  test.for([5, 7])('compiled by tsc %i, as CommonJS and as ESM', async (major, { vhost }) => {
    expect(await run('node', [compilers[major], '--version'])).toContain(`Version ${major}.`);
    await run('node', [compilers[major], '--outDir', `tsc${major}`], { cwd });

    await expectExampleToRun(vhost.url, cwd, [`tsc${major}/example.js`]);
    await expectExampleToRun(vhost.url, cwd, [`tsc${major}/example.mjs`]);
    expect(await run('node', [`tsc${major}/testing.mjs`], { cwd })).toBe('function\n');
  });

  test.for(['example.ts', 'example.mts'])('by tsx, as %s', (file, { vhost }) =>
    expectExampleToRun(vhost.url, cwd, [tsx, file]),
  );

  test('and the console serves its page, which the package does not load', async () => {
    cpSync(new URL('fixtures/console.cjs', import.meta.url), join(cwd, 'console.cjs'));
    const { loaded, codes, bytes } = JSON.parse(await run('node', ['console.cjs'], { cwd }));

    expect({ loaded, codes }).toEqual({ loaded: [], codes: [200, 200, 200] });
    expect(bytes).toBeGreaterThan(50_000);
    expect(bytes).toBeLessThan(1e6);
  });
});

/** A repository of the working tree's sources, so that uncommitted changes are tested too. */
async function commit() {
  const cwd = join(root, 'repository');
  const files = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0')) {
    if (file && existsSync(join(repository, file))) cpSync(join(repository, file), join(cwd, file));
  }
  const env = { GIT_CONFIG_GLOBAL: '/dev/null' };
  await run('git', ['init'], { cwd, env });
  await run('git', ['add', '.'], { cwd, env });
  await run('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '-qm', 'Test'], { cwd, env });
  return `git+${pathToFileURL(cwd).href}`;
}

function writeExample(cwd: string) {
  writeTsconfig(cwd);
  const files = {
    'example.mts': example,
    // CommonJS has no top-level await. Not .cts, from which tsx on Node 20 cannot load class-validator.
    'example.ts': example.replace(/^await [^]*/m, (rest) => `void (async () => {\n${rest}})();\n`),
    'testing.mts': `import { startBroker } from 'leveret/testing';\nconsole.log(typeof startBroker);\n`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
}

/** The example prints nothing of its order, so a second queue on its exchange gets a copy. */
async function expectExampleToRun(url: string, cwd: string, args: string[]) {
  const connection = await connect(url);
  try {
    const channel = await connection.createChannel();
    await channel.deleteQueue('billing');
    await channel.assertExchange('orders', 'topic');
    const { queue } = await channel.assertQueue('', { exclusive: true });
    await channel.bindQueue(queue, 'orders', 'order.placed');

    const output = await run('node', args, { cwd, env: { RABBITMQ_URL: url } });

    expect(output).toMatch(/billing.*OrderPlaced/);
    const copy = await channel.get(queue, { noAck: true });
    expect(copy && JSON.parse(copy.content.toString())).toEqual({ id: expect.any(String), quantity: 2 });
    await channel.checkQueue('billing');
    expect(await channel.checkQueue('billing.dlq')).toMatchObject({ messageCount: 0 });
  } finally {
    await connection.close();
  }
}
