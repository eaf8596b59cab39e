import { expect } from 'vitest';
import { events, eventually, Inbox, test } from '../support/index.js';

const frame = (type: number, channel: number, payload: number[], { size = payload.length, end = 206 } = {}) => {
  const bytes = Buffer.from([type, 0, 0, 0, 0, 0, 0, ...payload, end]);
  bytes.writeUInt16BE(channel, 1);
  bytes.writeUInt32BE(size, 3);
  return bytes;
};
const deliver = frame(1, 999, [0, 60, 0, 60, 0, ...Buffer.alloc(8), 0, 0, 0]);
const header = (size: number) => frame(2, 999, [0, 60, 0, 0, ...Buffer.alloc(7), size, 0, 0]);

test.for([
  ['of 4294967295 bytes, and the limit is 67108864', [frame(3, 1, [], { size: 2 ** 32 - 1 })]],
  ['malformed frame: it lacks its end marker', [frame(8, 0, [], { end: 0 })]],
  ['malformed frame: Unknown frame type 9', [frame(9, 0, [])]],
  ['malformed frame: a field runs past its end', [frame(1, 1, [0, 60, 0, 60, 200])]],
  ['malformed frame: it interrupts a delivery', [deliver, deliver]],
  ['malformed frame: a body is longer than its header says', [deliver, header(1), frame(3, 999, [1, 2])]],
  ['malformed frame: it is for the channel 999, which is not open', [deliver, header(0)]],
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
