import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { documented, generate } from '../../../scripts/config-schema.mjs';

const shipped = createRequire(import.meta.url)('leveret/config.schema.json');
const accepts = new Ajv({ allowUnionTypes: true }).compile(shipped);

test('the shipped JSON Schema is current', () => {
  expect(shipped, 'Run: npm run schema').toEqual(generate().schema);
});

test("the manual's table has every option and no other, and marks those that need code", () => {
  const inFiles = [...documented].map(([option, { text }]) => [option, !text.startsWith('*In code.*')]);
  expect(Object.fromEntries(inFiles)).toEqual(Object.fromEntries(generate().options));
});

test.each(['rabbit.yml', 'rabbit.json'])('it accepts the example %s', (name) => {
  accepts(parse(readFileSync(new URL(`../../../examples/config/${name}`, import.meta.url), 'utf8')));
  expect(accepts.errors).toBeNull();
});

test.each([
  [true, 'listener: { acknowledge-mode: manual, autoStartup: "false", consumer_tag: a }'],
  [true, 'listener: { prefetch: "${PREFETCH:10}", acknowledgeMode: MANUAL, timeout: PT1S, retry: false }'],
  [true, 'listeners: { a: { queue: [b, { name: c, message-ttl: 15m }] } }, password: 123, template: null'],
  [false, 'listener: { prefech: 10 }'],
  [false, 'listeners: { a: { prefetch: many } }'],
  [false, 'listener: { acknowledge-mode: later }'],
  [false, 'heartbeat: 10 sec'],
  [false, 'exchanges: [{ type: topic }]'],
  [false, 'logger: console'],
])('it says %s to %s', (verdict, keys) => expect(accepts(parse(`server: {}\nrabbitmq: { ${keys} }`))).toBe(verdict));
