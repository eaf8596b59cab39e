import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { configFiles } from '../support.js';
import { seed } from '../../support/seed.js';

const [yaml, json, properties] = [configFiles('app.yml'), configFiles('app.json'), configFiles('app.properties')];

const textOf = (characters: string[], minLength: number) =>
  fc.string({ unit: fc.constantFrom(...characters), minLength, maxLength: 8 });
const SIGNS = 'a B 0 7 . - _ : = # ! , \\ " \' % / * { ü € 😀'.split(' ');
const lookalike = fc.constantFrom('5', '007', '1.50', '1e3', 'true', 'no', 'null', '~', '#---');
const name = fc.oneof(textOf([...SIGNS, ' '], 1), lookalike);
const text = fc
  .oneof(textOf([...SIGNS, ' ', '\n', '\t', '[', ']', '@'], 0), lookalike)
  .filter((it) => !/@.*@/s.test(it));
const some = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: 1, maxLength: 3 });
const byName = <T>(value: fc.Arbitrary<T>) =>
  fc.dictionary(name, value, { minKeys: 1, maxKeys: 3, noNullPrototype: true });
/** A .properties file has no way to write an empty section. */
const section = (fields: Record<string, fc.Arbitrary<unknown>>, requiredKeys: string[] = []) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true }).filter((it) => Object.keys(it).length > 0);

const scalar = fc.oneof(
  text,
  fc.boolean(),
  fc.integer(),
  fc.integer().map((it) => it / 4),
);
// Inside a header, a table whose keys are all digits would be written as a list is.
const inner = byName(scalar).filter((it) => Object.keys(it).some((key) => /\D/.test(key)));
const table = byName(fc.oneof(scalar, some(scalar), inner, some(inner)));
const count = fc.integer({ min: 1, max: 999 });
const duration = fc.oneof(fc.integer({ min: 1000, max: 60_000 }), fc.constantFrom('5s', '2m'));
const bindings = some(section({ exchange: name, key: fc.oneof(name, some(name)), headers: table }, ['exchange']));
const queue = section({ name, durable: fc.boolean(), messageTtl: duration, bindings, arguments: table }, ['name']);
const tuning = {
  acknowledgeMode: fc.constantFrom('auto', 'manual'),
  prefetch: count,
  retry: fc.oneof(fc.constant(false), section({ delays: some(duration) })),
  batch: section({ size: count, timeout: duration }, ['size']),
};
const options = section({
  url: fc.oneof(fc.constant('amqp://a'), some(fc.constantFrom('amqp://a:1', 'amqps://me:p%40w@[::1]/shop'))),
  username: name,
  password: text,
  heartbeat: duration,
  declare: fc.boolean(),
  exchanges: some(section({ name, type: fc.constantFrom('topic', 'headers'), bindings, arguments: table }, ['name'])),
  queues: some(queue),
  listener: section(tuning),
  listeners: byName(section({ ...tuning, queue: fc.oneof(name, queue, some(fc.oneof(name, queue))) })),
  template: section({ routingKey: name, mandatory: fc.boolean(), headers: table }),
});

const escape = (raw: string, signs: RegExp) =>
  raw.replace(signs, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

function toLines(value: unknown, key: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => toLines(item, `${key}[${index}]`));
  if (typeof value === 'object' && value !== null) {
    // After a header's name, a dot would be part of that name.
    const isInHeader = /\.(headers|arguments)[.[]/.test(key);
    return Object.entries(value).flatMap(([member, item]) =>
      toLines(
        item,
        /^[a-z]+$/i.test(member) && !isInHeader ? `${key}.${member}` : `${key}[${escape(member, /[^\w.-]/g)}]`,
      ),
    );
  }
  // An escape at the start keeps text from being a number or a boolean.
  return [`${key}=${typeof value === 'string' ? escape(value, /^[^a]|[^ -[\]-~]/g) : JSON.stringify(value)}`];
}

test('a configuration gives the same options as YAML, JSON and .properties', { timeout: 120_000 }, () => {
  const property = fc.property(options, fc.boolean(), (rabbitmq, isReversed) => {
    const lines = toLines(rabbitmq, 'rabbitmq');
    expect(yaml.load(stringify({ rabbitmq }))).toEqual(rabbitmq);
    expect(json.load(JSON.stringify({ rabbitmq }))).toEqual(rabbitmq);
    expect(properties.load((isReversed ? lines.reverse() : lines).join('\n'))).toEqual(rabbitmq);
  });
  fc.assert(property, { seed, numRuns: 200 });
});
