import { Expose, Type } from 'class-transformer';
import { IsInt, IsObject, IsOptional, ValidateNested } from 'class-validator';
import { JsonMessageConverter, Message, RabbitListener, SendTo } from 'leveret';
import { expect, test } from 'vitest';
import { classWith, consumer, containing, contract, exchange, prefixed, sender } from './applications.js';
import { changesBetween, complaintsAbout, documentOf } from './support.js';

const Item = classWith({ count: [IsInt()] });
const Noted = classWith({ count: [IsInt()], note: [] });
const Renamed = classWith({ count: [IsInt(), Expose({ name: 'total' })] });
const holding = (type) => classWith({ item: [IsObject(), ValidateNested(), Type(() => type)] });
const strict = (type) => consumer(type, { unknownProperties: 'reject' });
const csv = { converter: prefixed('text/csv') };

/** The exchange "billing" takes these keys from "orders". */
const linked = (keys: string[], more = {}) => ({
  exchanges: [
    exchange,
    { name: 'billing', type: 'fanout', bindings: keys.map((key) => ({ exchange: 'orders', key })) },
  ],
  listen: [{ queue: { name: 'q', bindings: [{ exchange: 'billing' }] } }],
  ...more,
});
const passingOn = (...keys: string[]) => linked(keys, { listen: [], ...sender(Object) });
const bound = (...keys: string[]) => ({
  listen: [
    {
      queue: { name: 'q', bindings: keys.map((key) => ({ exchange: 'orders', key })) },
      message: contract({ key: 'order.{region}' }),
    },
  ],
});
const withAlternate = (alternateExchange?: string) => ({
  ...linked([]),
  exchanges: [
    { ...exchange, alternateExchange },
    { name: 'billing', type: 'fanout' },
  ],
});

function sendingTo(key: string) {
  class Service {
    @RabbitListener({ queue: { name: 'q' }, type: Object })
    @SendTo('orders', key)
    handle(_payload: object) {}
  }
  return { services: [new Service()] };
}

test.for([
  [
    'a link between exchanges goes',
    linked(['a', 'b']),
    linked(['a']),
    'no longer bound to the exchange "orders" with the key "b"',
  ],
  ['a link narrows', linked(['a.*']), linked(['a.b']), 'the key "a.*"'],
  ['an alternate exchange goes', withAlternate('billing'), withAlternate(), '"alternate-exchange":"billing"'],
  [
    'a sent message loses a link',
    passingOn('order'),
    passingOn('other'),
    'no longer passed on to the exchange "billing"',
  ],
  ["a contract's queue gains a narrower binding", bound(), bound('order.eu'), 'the key "order.*"'],
  ["a contract's queue loses a binding", bound('order.eu', 'order.us'), bound('order.eu'), 'the key "order.us"'],
  [
    "a contract's queue loses a binding for another key",
    bound('order.*', 'legacy'),
    bound('order.*'),
    'the key "legacy"',
  ],
  [
    '@SendTo changes',
    sendingTo('a'),
    sendingTo('b'),
    'results are no longer sent to the exchange "orders" with the key "a"',
  ],
  ['unknown properties are now rejected', consumer(Item), strict(Item), 'payload.*: any value was valid'],
  ['a strict listener loses a field', strict(Noted), strict(Item), 'payload.note: any value was valid'],
  ['a strict listener loses a nested field', strict(holding(Noted)), strict(holding(Item)), 'payload.item.note'],
  ["a sender's content type changes", sender(Item), sender(Item, csv), 'was "application/json", and is now "text/csv"'],
  [
    "a listener's new converter cannot read JSON",
    consumer(Item),
    consumer(Item, csv),
    '{"count":1} was valid, and is now refused: The converter cannot read',
  ],
  [
    'a listener loses its converter',
    consumer(Item, csv),
    consumer(Item),
    'was "text/csv", and is now "application/json"',
  ],
] as const)('it is a problem if %s', async ([, before, after, text]) => {
  expect((await changesBetween(before, after)).problems).toEqual(containing(text));
  for (const options of [before, after]) {
    expect((await changesBetween(options, options)).problems).toEqual([]);
    expect(await complaintsAbout(await documentOf(options))).toEqual([]);
  }
});

test.for([
  ['a link widens', linked(['a.b']), linked(['a.*'])],
  ['a link for other messages goes', passingOn('order', 'refund'), passingOn('order')],
  ["a contract's queue goes back to the contract's binding", bound('order.eu'), bound()],
  ['unknown properties are no longer rejected', strict(Item), consumer(Item)],
  [
    'a strict listener gains an optional field',
    strict(Item),
    strict(classWith({ count: [IsInt()], more: [IsOptional(), IsInt()] })),
  ],
  ['a strict listener keeps a renamed field', strict(Renamed), strict(Renamed)],
  ['a listener takes the raw body', consumer(Item), consumer(Buffer)],
] as const)('it is safe if %s', async ([, before, after]) => {
  expect(await changesBetween(before, after)).toEqual({ problems: [], notes: [] });
});

test('a queue may be bound directly in place of a link', async () => {
  const bindings = [{ exchange: 'billing' }, { exchange: 'orders', key: 'a' }];
  const direct = linked([], { listen: [{ queue: { name: 'q', bindings } }] });
  expect(await changesBetween(linked(['a']), direct)).toEqual({ problems: [], notes: [] });
});

test.for([
  ['a custom converter', consumer(Item, csv), consumer(Item, csv)],
  ['a post-processor', consumer(Item), consumer(Item, { postProcessors: [(message) => message] })],
  ['a post-processor', sender(Item), sender(Item, { template: { postProcessors: [(message) => message] } })],
  [
    "with bigIntegers: 'string'",
    consumer(Item, { converter: new JsonMessageConverter({ bigIntegers: 'string' }) }),
    consumer(Item),
  ],
  ['limits', consumer(Item), { ...consumer(Item), limits: { maxDepth: 3 } }],
  ['the content type was not known', consumer(Message), consumer(Object)],
] as const)('a note names "%s"', async ([text, before, after]) => {
  expect(await changesBetween(before, after)).toEqual({ problems: [], notes: containing(text) });
});

test.for([
  [sender(Item), 'application/json'],
  [sender(Buffer), 'application/octet-stream'],
  [sender(Item, csv), 'text/csv'],
  [consumer(Item, csv), 'text/csv'],
  [consumer(Message), undefined],
] as const)('document %# has the content type of its message', async ([options, contentType]) => {
  expect(JSON.parse(await documentOf(options)).components.messages.Order.contentType).toBe(contentType);
});

test('a contract is described once for each way in which it is read', async () => {
  const message = contract({ type: Item });
  const listen = ['drop', 'keep', 'reject'].map((name) => ({ queue: { name }, message, unknownProperties: name }));
  const { messages } = JSON.parse(await documentOf({ publishes: [message], listen })).components;
  expect(Object.keys(messages).map((id) => messages[id].payload.additionalProperties)).toEqual([undefined, false]);
});
