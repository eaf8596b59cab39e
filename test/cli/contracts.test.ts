import { expect, test } from 'vitest';
import { file, leveret, moduleOf, report } from './command.js';

const billing = (rule = 'IsInt()') =>
  moduleOf(
    {},
    `const { IsInt, Min, Validate } = require('class-validator');
    class Order { quantity; }
    for (const rule of [IsInt(), ${rule}]) rule(Order.prototype, 'quantity');
    const message = require('leveret').defineMessage({ exchange: 'orders', key: 'placed', type: Order });
    rabbit.listen({ queue: { name: 'billing' }, message }, () => {});`,
  );
const printed = leveret(['asyncapi', ...billing(), '--title', 'Billing', '--api-version', '2.0']).then(
  ({ stdout }) => stdout,
);
const against = (text) => ['--against', file('json', text)];

test('asyncapi takes a title and a version', async () => {
  expect(JSON.parse(await printed).info).toEqual({ title: 'Billing', version: '2.0' });
});

test('a breaking change exits with 1, and names the message and the path', async () => {
  expect(await report(['check', ...billing('Min(1)'), ...against(await printed)])).toMatchObject({
    code: 1,
    problems: [
      '"Order", as received from "billing": payload.quantity: a number below 1 was valid, and is now refused.',
    ],
  });
});

test('a value that a new rule refuses exits with 1, and is printed', async () => {
  const even =
    "require('class-validator').ValidateBy({ name: 'even', validator: { validate: (n) => n % 2 === 0, defaultMessage: () => 'must be even' } })";
  expect(await report(['check', ...billing(even), ...against(await printed)])).toMatchObject({
    code: 1,
    problems: [
      '"Order", as received from "billing": payload.quantity: the message {"quantity":1} was valid, and is now refused: must be even.',
    ],
  });
});

test('a file with a byte order mark and CRLF is read as any other', async () => {
  const saved = `\uFEFF${(await printed).replaceAll('\n', '\r\n')}`;
  expect(await report(['check', ...billing(), ...against(saved)])).toMatchObject({ code: 0, problems: [] });
});

test('what cannot be judged is said in the summary too', async () => {
  const { code, stdout } = await leveret(['check', ...billing('Validate(class Even {})'), ...against(await printed)]);
  expect(stdout).toMatch(/Note: "Order".*cannot judge a custom validator.*Could not judge 1 place/s);
  expect(code).toBe(0);
});

test.for([
  ['is empty', () => ''],
  ['is not JSON', () => 'asyncapi: 3.0.0'],
  ['is not UTF-8', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['is not an AsyncAPI document', () => '[]'],
  ['Leveret did not write it', () => '{"asyncapi":"3.0.0"}'],
  ['a later release', (text) => text.replace('"x-leveret-format": 1', '"x-leveret-format": 2')],
  ['a wrong type', (text) => text.replace('"type": "integer"', '"type": 5')],
  ['a wrong contentType', (text) => text.replace('"application/json"', '5')],
  ['x-leveret is missing or wrong', (text) => text.replace('"takes": "all"', '"takes": "some"')],
  ['leads nowhere', (text) => text.replace('#/components/messages/Order', '#/constructor')],
  ['the limit is 16 MiB', () => ' '.repeat(17 * 2 ** 20)],
] as const)('a file gets exit code 2 and "%s"', async ([text, change]) => {
  const { code, stderr } = await leveret(['check', ...billing(), ...against(change(await printed))]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(text)]);
});
