import { expect } from 'vitest';
import { test } from '../testing/memory-broker/support.js';
import { CapturedLog } from '../support/captured-log.js';
import { Inbox } from '../support/index.js';

test.for([
  ['orderBy', { queue: { name: 'q' }, orderBy: String }],
  ['a named stream reader', { queue: { name: 'q', type: 'stream' }, stream: { reader: 'r' } }],
] as const)('%s keeps its lock while a test moves the clock by hours', async ([, options], { broker, start }) => {
  const [logger, inbox] = [new CapturedLog(), new Inbox()];
  const rabbit = await start({ logger });
  await rabbit.listen(options, inbox.handler);

  await broker.advance('3h');
  await rabbit.template.convertAndSend('', 'q', 1);
  await broker.idle();
  expect([inbox.payloads, logger.complaints]).toEqual([[1], []]);
});
