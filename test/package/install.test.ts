import { connect } from 'amqplib';
import { startBroker, type Broker } from 'leveret/testing';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { repository, run } from './run.js';

const root = mkdtempSync(join(tmpdir(), 'leveret-test-'));
const example = readFileSync(new URL('fixtures/first-example.ts', import.meta.url), 'utf8');
const require = createRequire(import.meta.url);
const compilers = {
  5: join(require.resolve('typescript-5/package.json'), '../bin/tsc'),
  7: join(repository, 'node_modules/typescript/bin/tsc'),
};
const tsx = require.resolve('tsx/cli');

/** For each entry point that needs an optional peer, and for each end of that peer's range. */
const withPeers = [
  { entry: 'nestjs', peers: '@nestjs/common@11 @nestjs/core@11' },
  { entry: 'nestjs', peers: '@nestjs/common@12 @nestjs/core@12' },
  { entry: 'otel', peers: '@opentelemetry/api@1.9.0' },
  { entry: 'otel', peers: '@opentelemetry/api@1' },
];
const npmEnv = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

let broker: Broker;
const projects: Record<string, string> = {};

beforeAll(async () => {
  await Promise.all([
    startBroker().then((started) => (broker = started)),
    pack().then((spec) => install('npm pack', spec)),
    commit().then((spec) => install('git+file', spec)),
  ]);
});

afterAll(async () => {
  await broker?.stop();
  rmSync(root, { recursive: true });
});

describe.each(['npm pack', 'git+file'])('installed from %s, the first example runs', (source) => {
  test.each([5, 7])('compiled by tsc %i, as CommonJS and as ESM', async (major) => {
    const cwd = projects[source]!;
    expect(await run('node', [compilers[major], '--version'])).toContain(`Version ${major}.`);
    await run('node', [compilers[major], '--outDir', `tsc${major}`], { cwd });

    await expectExampleToRun(cwd, [`tsc${major}/example.js`]);
    await expectExampleToRun(cwd, [`tsc${major}/example.mjs`]);
    expect(await run('node', [`tsc${major}/testing.mjs`], { cwd })).toBe('function\n');
  });

  test.each(['example.ts', 'example.mts'])('by tsx, as %s', (file) =>
    expectExampleToRun(projects[source]!, [tsx, file]),
  );
});

describe('entry points', () => {
  test('those that need no optional peer load with none', async () => {
    const cwd = projects['npm pack']!;
    const manifest = JSON.parse(readFileSync(join(cwd, 'node_modules/leveret/package.json'), 'utf8'));
    const optional = Object.keys(manifest.peerDependenciesMeta);
    expect(optional.filter((peer) => existsSync(join(cwd, 'node_modules', peer)))).toEqual([]);
    const imports = Object.keys(manifest.exports)
      .filter((path) => !path.endsWith('.json') && !withPeers.some(({ entry }) => path === `./${entry}`))
      .map((path, index) => `export * as entry${index} from 'leveret${path.slice(1)}';\n`);

    await expectEntryToWork(cwd, 'testing', imports.join(''));
  });

  test.each(withPeers)('leveret/$entry works with $peers alone', async ({ entry, peers }) =>
    expectEntryToWork(await addPeers(peers), entry),
  );

  test.each([
    ['leveret/internal', 'ERR_PACKAGE_PATH_NOT_EXPORTED'],
    ['leveret/packages/core/dist/internal.js', 'ERR_PACKAGE_PATH_NOT_EXPORTED'],
    ['leveret/testing/index.js', 'ERR_PACKAGE_PATH_NOT_EXPORTED'],
    ['#internal', /ERR_PACKAGE_IMPORT_NOT_DEFINED|MODULE_NOT_FOUND/],
  ])('%s cannot be imported', async (path, code) => {
    const cwd = projects['npm pack']!;
    for (const load of ['require', 'import'])
      await expect(run('node', ['-e', `${load}('${path}')`], { cwd })).rejects.toThrow(code);
  });
});

async function pack() {
  const output = await run('npm', ['pack', '--silent', '--pack-destination', root]);
  return join(root, output.trim());
}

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

async function install(source: string, spec: string) {
  const cwd = (projects[source] = join(root, source.replace(/\W/, '-')));
  mkdirSync(cwd);
  const compilerOptions = {
    target: 'es2022',
    module: 'nodenext',
    types: ['node'],
    strict: true,
    skipLibCheck: false,
    experimentalDecorators: true,
    emitDecoratorMetadata: true,
  };
  const files = {
    'package.json': '{ "type": "commonjs" }',
    'tsconfig.json': JSON.stringify({ compilerOptions, include: ['*.ts', '*.mts'] }),
    'example.mts': example,
    // CommonJS has no top-level await. Not .cts, from which tsx on Node 20 cannot load class-validator.
    'example.ts': example.replace(/^await [^]*/m, (rest) => `void (async () => {\n${rest}})();\n`),
    'testing.mts': `import { startBroker } from 'leveret/testing';\nconsole.log(typeof startBroker);\n`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  await run('npm', ['install', spec, '@types/node@20'], { cwd, env: npmEnv });
}

/** A copy of the packed install, with these peers added. */
async function addPeers(peers: string) {
  const cwd = join(root, `with${peers.replace(/\W/g, '-')}`);
  await run('cp', ['-R', projects['npm pack']!, cwd]);
  await run('npm', ['install', ...peers.split(' ')], { cwd, env: npmEnv });
  return cwd;
}

/** Compiles a program as CommonJS and as ESM, with the types of all that it imports, and runs both. */
async function expectEntryToWork(project: string, entry: string, preamble = '') {
  const cwd = join(project, entry);
  const program = preamble + readFileSync(new URL(`fixtures/entry-points/${entry}.ts`, import.meta.url), 'utf8');
  mkdirSync(cwd);
  writeFileSync(
    join(cwd, 'tsconfig.json'),
    JSON.stringify({ extends: '../tsconfig.json', files: ['main.ts', 'main.mts'], include: [] }),
  );
  for (const file of ['main.ts', 'main.mts']) writeFileSync(join(cwd, file), program);
  await run('node', [compilers[7]], { cwd });
  for (const file of ['main.js', 'main.mjs'])
    expect(await run('node', [file], { cwd, env: { RABBITMQ_URL: broker.url } })).toBe('HELLO\n');
}

/** The example prints nothing of its order, so a second queue on its exchange gets a copy. */
async function expectExampleToRun(cwd: string, args: string[]) {
  const connection = await connect(broker.url);
  try {
    const channel = await connection.createChannel();
    await channel.deleteQueue('billing');
    await channel.assertExchange('orders', 'topic');
    const { queue } = await channel.assertQueue('', { exclusive: true });
    await channel.bindQueue(queue, 'orders', 'order.placed');

    const output = await run('node', args, { cwd, env: { RABBITMQ_URL: broker.url } });

    expect(output).toMatch(/billing.*OrderPlaced/);
    const copy = await channel.get(queue, { noAck: true });
    expect(copy && JSON.parse(copy.content.toString())).toEqual({ id: expect.any(String), quantity: 2 });
    await channel.checkQueue('billing');
    expect(await channel.checkQueue('billing.dlq')).toMatchObject({ messageCount: 0 });
  } finally {
    await connection.close();
  }
}
