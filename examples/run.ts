import { readdirSync } from 'node:fs';
import { findBroker } from './demo/find-broker.js';

const folders = ['contracts', 'express', 'fastify', 'nest', 'monitoring', 'console', 'saga', 'shop'];
const patterns = readdirSync(new URL('patterns', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const names = [...patterns, ...folders];
const name = process.argv[2];

if (name === undefined || !names.includes(name)) {
  if (name !== undefined) {
    console.error(`There is no example ${JSON.stringify(name)}.`);
    process.exitCode = 1;
  }
  console.log(['Run one with: npm run example NAME', ...names].join('\n  '));
} else {
  const broker = await findBroker('example.');
  process.env.RABBITMQ_URL = broker.url;
  const file = folders.includes(name) ? `${name}/main` : `patterns/${name}`;
  console.log(`Running examples/${file}.ts\n`);
  try {
    await import(`./${file}.js`);
  } finally {
    await broker.stop?.();
  }
}
