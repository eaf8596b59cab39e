import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { baseTest as test } from '../support/index.js';
import { copyProject } from './install.js';
import { temporaryFolder } from './project.js';
import { run } from './run.js';

const root = temporaryFolder();

test('an application with no payload class and no file loads no library for either', async ({ vhost }) => {
  const program = `
    const rabbit = new (require('leveret').RabbitApplication)({ url: process.env.RABBITMQ_URL, log() {} });
    rabbit.listen({ queue: { name: 'q' } }, async () => {
      await rabbit.stop();
      console.log(JSON.stringify(Object.keys(require.cache)));
    }).then(() => rabbit.start()).then(() => rabbit.template.convertAndSend('', 'q', { a: [1] }));`;
  const output = await run('node', ['-e', program], { cwd: inject('packedInstall'), env: { RABBITMQ_URL: vhost.url } });
  const packages = JSON.parse(output).map((file: string) => /.*node_modules\/([^/]+)/.exec(file)![1]);
  expect(new Set(packages)).toEqual(new Set(['leveret', 'amqplib', 'reflect-metadata', 'fastest-levenshtein']));
});

test.for(['class-validator', 'class-transformer'])('start() says so if %s is missing', async (peer, { vhost }) => {
  const cwd = join(root, peer);
  await copyProject(inject('packedInstall'), cwd);
  rmSync(join(cwd, 'node_modules', peer), { recursive: true });
  const program = `
    const { RabbitApplication } = require('leveret');
    const create = () => new RabbitApplication({ url: process.env.RABBITMQ_URL });
    const report = (error) => console.log(error.name, error.message);
    create().start().catch(report);
    create().listen({ queue: 'q', type: class Order {} }, () => {}).catch(report);`;
  const output = await run('node', ['-e', program], { cwd, env: { RABBITMQ_URL: vhost.url } });
  const report = expect.stringContaining(`ConfigError Leveret needs the package ${peer}. Install it`);
  expect(output.trim().split('\n')).toEqual([report, report]);
});
