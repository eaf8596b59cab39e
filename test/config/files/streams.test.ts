import { RabbitApplication } from 'leveret';
import { expect, test } from 'vitest';
import { configFiles, lines } from '../support.js';

const { load, problems } = configFiles();
const withFrom = (from: string) =>
  lines(
    'rabbitmq:',
    '  queues: [{ name: events, type: stream, max-age: 7d, segment-bytes: 1_000_000 }]',
    '  listeners:',
    '    events:',
    '      stream:',
    '        reader: totals',
    `        from: ${from}`,
  );

test.for([
  ['first', 'first'],
  ['NEXT', 'next'],
  ['5_000_000_000', 5_000_000_000],
  ['"12"', 12],
  ['2026-03-01', new Date('2026-03-01T00:00:00Z')],
  ['2026-03-01T12:30:00+02:00', new Date('2026-03-01T10:30:00Z')],
  ['"2026-03-01 12:30Z"', new Date('2026-03-01T12:30:00Z')],
] as const)('a stream is read from %s', async ([text, from]) => {
  const rabbit = new RabbitApplication({ config: load(withFrom(text)) });
  await rabbit.listen({ queue: 'events', stream: { from: 1 } }, () => {});
  expect(await rabbit.describe()).toMatchObject({
    queues: [{ type: 'stream', maxAge: '7d', segmentBytes: 1_000_000 }],
    listeners: [{ stream: { reader: 'totals', from } }],
  });
});

test.for(['last', '-1', '2026-02-30', '2026-13-01', '2026-03-01T12:30:00', '2026-03-01T25:00Z', '01.03.2026'])(
  '%s is no starting point',
  (text) => {
    expect(problems(withFrom(text))).toEqual([expect.stringMatching(/app\.yml:7.*stream\.from.*2026-03-01T12:00:00Z/)]);
  },
);
