import { existsSync } from 'node:fs';
import { expect } from 'vitest';
import { encryption, keys, queues, take } from '../bodies/support.js';
import { run } from '../package/run.js';
import { Inbox, test } from '../support/index.js';

async function java(action: string, input: Buffer) {
  const facts = ['k2', 'card', 'application/json', 'UTF-8'];
  const args = ['test/interop/fixtures/Crypto.java', action, keys.k2, input.toString('base64'), ...facts];
  return Buffer.from(await run('/usr/bin/java', args), 'base64');
}

test.runIf(process.env.LEVERET_REQUIRE_INTEROP ?? existsSync('/usr/bin/javac'))(
  'a Java program reads an encrypted message, and writes one',
  { timeout: 90_000 },
  async ({ start, peer }) => {
    const [rabbit, inbox] = [await start({ encryption: { ...encryption, current: 'k2' }, queues }), new Inbox()];
    await rabbit.template.convertAndSend('', 'q', { from: 'Leveret é' }, { encrypted: true, typeId: 'card' });
    expect(JSON.parse((await java('decrypt', (await take(peer)).content)).toString())).toEqual({ from: 'Leveret é' });

    await rabbit.listen({ queue: 'q', encrypted: true }, inbox.handler);
    const properties = {
      contentType: 'application/json',
      contentEncoding: 'leveret-aes-256-gcm, UTF-8',
      headers: { __TypeId__: 'card' },
    };
    peer.channel.sendToQueue('q', await java('encrypt', Buffer.from('{"from":"Java é"}')), properties);
    expect(await inbox.received(1)).toEqual([{ from: 'Java é' }]);
  },
);
