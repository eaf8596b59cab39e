import { inspect } from 'node:util';
import { type as ark } from 'arktype';
import { Transform, Type } from 'class-transformer';
import { IsInt, ValidateBy, ValidateNested } from 'class-validator';
import { defineMessage, Message, RabbitHandler, RabbitListener } from 'leveret';
import * as v from 'valibot';
import { expect } from 'vitest';
import YAML from 'yaml';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { eventually, rejection, test } from '../../support/index.js';

const MARK = 'Zq7marker';
const DIGITS = '6011000990139424123';
const headers = { authorization: MARK, __TypeId__: MARK };
const expectNoMarker = (value: unknown) =>
  expect(inspect(value, { depth: null, maxStringLength: null })).not.toMatch(/q7mark|60110009|5a 71 37/i);

class Quoting {
  @IsInt({ message: '$value is no number' }) n!: number;
}
class Transforming {
  @Transform(({ value }) => BigInt(value)) n!: bigint;
}
class Throwing {
  @ValidateBy({ name: 'parses', validator: { validate: (value) => JSON.parse(value) } }) n!: string;
}
class Keyed {
  @ValidateNested() @Type(() => Quoting) n!: Map<string, Quoting>;
}
const reading = (fromMessage) => ({ converter: { toMessage: () => new Message(Buffer.from('')), fromMessage } });
const marked = { n: MARK };

test.for([
  ['broken JSON', `{"n": ${MARK}}`, {}, 'not valid JSON'],
  ['text that is no JSON', MARK, {}, 'not valid JSON'],
  ['a big integer', `{"n":${DIGITS}}`, {}, 'of 19 digits'],
  ['deep nesting', `${'['.repeat(101)}"${MARK}"`, {}, 'nested more than'],
  ['the wrong kind', `"${MARK}"`, { type: Number }, 'must be a number'],
  ['a rule with $value', marked, { type: Quoting }, 'n: … is no number'],
  ['a @Transform', marked, { type: Transforming }, 'Cannot convert … to a BigInt'],
  ['a rule that throws', marked, { type: Throwing }, 'a rule threw'],
  ["a Map's key", { n: { [MARK]: marked } }, { type: Keyed }, 'n[*].n: '],
  ["a record's key", { n: { [MARK]: 'a' } }, { type: z.object({ n: z.record(z.string(), z.int()) }) }, 'n[*]: '],
  ['a strict zod object', { [MARK]: 1 }, { type: z.strictObject({}) }, 'Unrecognized key'],
  [
    'a zod refinement',
    marked,
    { type: z.object({ n: z.string() }).superRefine(({ n }, it) => it.addIssue(`${n} is taken`)) },
    '… is taken',
  ],
  ['a zod 3 enum', marked, { type: z3.object({ n: z3.enum(['a']) }) }, 'n: Invalid enum value'],
  ['valibot', marked, { type: v.object({ n: v.number() }) }, 'n: Invalid type: Expected number'],
  [
    'valibot after a transform',
    marked,
    { type: v.object({ n: v.pipe(v.string(), v.toUpperCase(), v.email()) }) },
    'Invalid email',
  ],
  ['a long value', { n: `"${MARK} `.repeat(500) }, { type: v.object({ n: v.number() }) }, 'Expected number'],
  ['a strict valibot object', { [MARK]: 1 }, { type: v.strictObject({}) }, 'Invalid key'],
  ['ArkType', marked, { type: ark({ n: 'string.email' }) }, 'n: must be an email address'],
  ["ArkType's record", { [MARK]: 'a' }, { type: ark('Record<string, number>') }, 'must be a number'],
  [
    'a YAML converter',
    `n: ${MARK}: 1`,
    reading(({ body }) => YAML.parse(body.toString())),
    'Nested mappings are not allowed',
  ],
  [
    'a converter that decodes first',
    btoa(`{"n": ${MARK}}`),
    reading(({ body }) => JSON.parse(atob(body.toString()))),
    'not valid JSON',
  ],
  ['orderBy', marked, { orderBy: ({ n }) => BigInt(n) }, 'orderBy failed'],
  ['orderBy on a header', {}, { orderBy: (_, delivery) => BigInt(delivery.headers.authorization) }, 'orderBy failed'],
  [
    'a post-processor that returns text',
    marked,
    { postProcessors: [({ body }) => body.toString()] },
    'returned a string',
  ],
  ['a timeout', marked, { timeout: 1 }, 'timed out'],
] as const)('%s quotes nothing in the log or the parked copy', async ([, payload, options, text], { start, peer }) => {
  const entries: object[] = [];
  const rabbit = await start({ log: (entry) => entries.push(entry) });
  await rabbit.listen(
    { queue: { name: 'q' }, retry: { attempts: 2, delay: 1 }, concurrency: 2, ...options } as never,
    () => new Promise(() => {}),
  );

  await peer.publish('', 'q', typeof payload === 'string' ? Buffer.from(payload) : payload, { headers });

  const { authorization: _, __TypeId__, ...added } = (await peer.take('q.dlq')).properties.headers!;
  await eventually(() => expect(entries).toContainEqual(expect.objectContaining({ event: 'message.parked' })));
  expect(added['x-exception-message']).toContain(text);
  expectNoMarker([added, entries]);
});

test('a message that no handler takes does not have its type id quoted', async ({ start, peer, log }) => {
  @RabbitListener({ queue: { name: 'q' } })
  class Service {
    @RabbitHandler({ key: 'other', type: Object }) handle() {}
  }
  await start({ services: [new Service()] });

  await peer.publish('', 'q', marked, { headers });

  await eventually(() => expect(log.text).toContain('No @RabbitHandler takes'));
  expectNoMarker([log.lines, (await peer.take('q.dlq')).properties.headers!['x-exception-stacktrace']]);
});

const Strict = defineMessage({
  exchange: 'amq.topic',
  key: '{n}',
  type: v.object({ n: v.pipe(v.string(), v.email()) }),
});
const circular: Record<string, unknown> = { ...marked };
circular.self = circular;

test.for([
  ['an unroutable message', (it) => it.convertAndSend('', 'nowhere', marked, { headers }), 'UNROUTABLE'],
  ['a missing exchange', (it) => it.convertAndSend('nowhere', '', marked, { headers }), 'PUBLISH'],
  ['a full queue', (it) => it.convertAndSend('', 'full', marked, { headers }), 'PUBLISH'],
  [
    'a transaction',
    (it) => it.transaction((tx) => tx.convertAndSend('', 'nowhere', marked, { headers })),
    'UNROUTABLE',
  ],
  ['no reply', (it) => it.convertSendAndReceive('', 'idle', marked, { headers, timeout: 500 }), 'REPLY_TIMEOUT'],
  [
    'an invalid reply',
    (it) => it.convertSendAndReceive('', 'echo', marked, { replyType: v.object({ n: v.number() }) }),
    'VALIDATION',
  ],
  ['an invalid payload', (it) => it.publish(Strict, marked), 'VALIDATION'],
  ['a part with a dot', (it) => it.publish(Strict, { n: `${MARK}.` }), 'VALIDATION'],
  ['a circular payload', (it) => it.convertAndSend('', 'idle', circular), 'CONVERSION'],
  [
    'a toJSON that throws',
    (it) => it.convertAndSend('', 'idle', { ...marked, toJSON: () => BigInt(MARK) }),
    'CONVERSION',
  ],
  ['a payload in place of a Message', (it) => it.send('', 'idle', MARK), 'CONVERSION'],
  ['a CC header', (it) => it.convertAndSend('', 'idle', 1, { headers: { CC: MARK } }), 'PUBLISH'],
  [
    'a header beyond 64 bits',
    (it) => it.convertAndSend('', 'idle', 1, { headers: { n: BigInt(`${DIGITS}00`) } }),
    'PUBLISH',
  ],
  ['headers that are text', (it) => it.convertAndSend('', 'idle', 1, { headers: MARK }), 'PUBLISH'],
  [
    'headers that are too large',
    (it) => it.convertAndSend('', 'idle', 1, { headers: { n: MARK.repeat(10_000) } }),
    'PUBLISH',
  ],
] as const)('the error of a send quotes nothing: %s', async ([, send, code], { start }) => {
  const rabbit = await start({
    queues: [{ name: 'idle' }, { name: 'full', maxLength: 0, overflow: 'reject-publish' }],
  });
  await rabbit.listen({ queue: { name: 'echo' } }, (payload) => payload);

  const error = await rejection(send(rabbit.template));

  expect(error).toMatchObject({ code });
  expectNoMarker(error);
});
