import { expect } from 'vitest';
import { json, test } from '../support/index.js';
import { leveret, moduleOf, report } from './command.js';

test('send delivers the bytes given, and fails for what is unroutable or no JSON', async ({ vhost, peer }) => {
  await peer.channel.assertQueue('billing');
  const send = ['send', '--url', vhost.url, ''];

  const { messageId } = await report([...send, 'billing', '-', '-H', 'tenant=a=b'], {
    input: '{"id":9007199254740993}',
  });

  const { content, properties } = await peer.take('billing');
  expect(content.toString()).toBe('{"id":9007199254740993}');
  expect(properties).toMatchObject({ messageId, contentType: 'application/json', headers: { tenant: 'a=b' } });
  const [lost, wrong] = await Promise.all([
    leveret([...send, 'nowhere', '1']),
    leveret([...send, 'billing', '{']),
    leveret([...send, 'billing', '2', '--delay', '50ms', ...moduleOf({})]),
  ]);
  expect(lost).toMatchObject({ code: 1, stderr: expect.stringContaining('nowhere') });
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining('--content-type') });
  const delayed = await peer.take('billing');
  expect([json(delayed), delayed.fields.exchange]).toEqual([2, '~leveret.delay.gate']);
});
