import { expect } from 'vitest';
import { events, eventually, Inbox, test } from '../support/index.js';

const frame = (type: number, channel: number, payload: number[], { size = payload.length, end = 206 } = {}) => {
  const bytes = Buffer.from([type, 0, 0, 0, 0, 0, 0, ...payload, end]);
  bytes.writeUInt16BE(channel, 1);
  bytes.writeUInt32BE(size, 3);
  return bytes;
};
const deliver = frame(1, 999, [0, 60, 0, 60, 0, ...Buffer.alloc(8), 0, 0, 0]);

test.for([
  ['Frame size 4294967295 exceeds maxFrameSize 67108864', [frame(3, 1, [], { size: 2 ** 32 - 1 })]],
  ['Invalid frame', [frame(8, 0, [], { end: 0 })]],
  ['Unknown frame type 9', [frame(9, 0, [])]],
  ['outside buffer bounds', [frame(1, 1, [0, 60, 0, 60, 200])]],
  ['Frame on unknown channel', [deliver]],
] as const)(
  'the connection is closed and restored, with the reason "%s"',
  async ([reason, frames], { start, peer, proxy }) => {
    const [rabbit, inbox] = [await start({ url: proxy.url }), new Inbox()];
    const lost = events(rabbit, 'disconnected');
    await rabbit.listen({ queue: { name: 'q' } }, inbox.handler);

    proxy.link('consuming').inject(Buffer.concat(frames));

    await eventually(() =>
      expect(lost).toMatchObject([{ connection: 'consuming', error: { message: expect.stringContaining(reason) } }]),
    );
    await peer.put('q', 'after');
    expect(await inbox.received(1)).toEqual(['after']);
  },
);
