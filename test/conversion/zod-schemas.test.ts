import { expect, test } from 'vitest';
import { z } from 'zod';
import { conform } from '../../packages/core/src/conversion/read-payload';

const rejecting = z.string().refine(() => Promise.reject(new Error('the database is down')));

test('a schema of built-in parts is checked with no promise', () => {
  const tree = z.object({
    name: z.string().trim().min(1),
    email: z.email().optional(),
    kind: z.enum(['a', 'b']).default('a'),
    get children() {
      return z.array(z.union([tree, z.null()]));
    },
  });
  expect(conform({ name: ' x ', children: [null] }, tree)).toEqual({ name: 'x', kind: 'a', children: [null] });
  expect(() => conform({ name: '', children: [] }, tree)).toThrow('Invalid payload: name');
});

test.for([
  ['object', z.object({ a: rejecting }), { a: '' }],
  ['catchall', z.object({}).catchall(rejecting), { a: '' }],
  ['array', z.array(rejecting), ['']],
  ['tuple', z.tuple([rejecting]), ['']],
  ['rest', z.tuple([z.number()], rejecting), [1, '']],
  ['union', z.union([z.number(), rejecting]), ''],
  ['intersection', z.intersection(z.string(), rejecting), ''],
  ['record', z.record(z.string(), rejecting), { a: '' }],
  ['optional', rejecting.optional().readonly(), ''],
  ['pipe', z.string().pipe(rejecting), ''],
  ['lazy', z.lazy(() => rejecting), ''],
  [
    'property',
    z.string().check(
      z.property(
        'length',
        z.number().refine(() => Promise.reject(new Error('the database is down'))),
      ),
    ),
    '',
  ],
  ['transform', z.string().transform(() => Promise.reject(new Error('the database is down'))), ''],
  [
    'codec',
    z.codec(z.string(), z.string(), {
      decode: () => Promise.reject(new Error('the database is down')),
      encode: String,
    }),
    '',
  ],
] as const)('an asynchronous rule is awaited, inside: %s', async ([, schema, value]) => {
  await expect(conform(value, schema)).rejects.toThrow(/^the database is down$/);
});

test('a default that throws rejects with its own error, so that the message is retried', async () => {
  const failure = new Error('the database is down');
  const schema = z.object({
    a: z.string().default(() => {
      throw failure;
    }),
  });

  await expect(conform({}, schema)).rejects.toBe(failure);
});
