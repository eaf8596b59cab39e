import { IsInt } from 'class-validator';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { isMessageConverter } from '../../packages/core/src/conversion/message-converter';
import { MessageType, typeIdsOf } from '../../packages/core/src/conversion/message-type';
import { describePayloadType, isPayloadType } from '../../packages/core/src/conversion/payload-type';
import { Message } from '../../packages/core/src/message/message';
import { json } from './support';

class Checked {
  @IsInt() n!: number;
}
class Bare {}
const schema = z.object({ n: z.number() });

test.each<[unknown, string]>([
  [Checked, 'Checked, checked by class-validator'],
  [class Derived extends Checked {}, 'Derived, checked by class-validator'],
  [Bare, 'Bare, which has no validation rules'],
  [schema, 'a zod schema'],
  [Object.assign(() => {}, { '~standard': { vendor: 'arktype', validate() {} } }), 'an arktype schema'],
  [String, 'a string'],
  [Buffer, 'the raw body'],
  [Message, 'the raw message'],
  [Object, 'unchecked JSON'],
])('accepts and describes type %#', (type, phrase) => {
  expect(isPayloadType(type)).toBe(true);
  expect(describePayloadType(type as never)).toBe(phrase);
});

test('refuses what cannot be a payload class', () => {
  const builtIns = [Array, Function, Promise, Date, Map, Set, Uint8Array, Symbol, BigInt, URL];
  expect([...builtIns, () => {}, function* () {}, {}, 'Checked', null, undefined].filter(isPayloadType)).toEqual([]);
});

test('@MessageType records ids in either dialect, and refuses slips', () => {
  @MessageType('legacy', 'alias')
  class Legacy {}
  class Standard {}
  MessageType('standard')(Standard, { kind: 'class', name: 'Standard' });
  expect([Legacy, Standard, class extends Legacy {}, schema].map(typeIdsOf)).toEqual([
    ['legacy', 'alias'],
    ['standard'],
    [],
    [],
  ]);
  expect(() => MessageType('again')(Legacy)).toThrow('twice');
  expect(() => MessageType('')(Bare)).toThrow('non-empty');
});

test('a converter needs both methods', () => {
  expect([json, { toMessage() {} }, null].map(isMessageConverter)).toEqual([true, false, false]);
});
