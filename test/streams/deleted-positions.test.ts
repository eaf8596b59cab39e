import { expect } from 'vitest';
import { Inbox, test } from '../support/index.js';
import { named, queues, saves } from './support.js';

test('a stop saves the position although its log has just been deleted', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await rabbit.listen(named({ from: 'next' }), inbox.handler);
  await peer.put('events', 'before');
  await saves(peer, 0);
  await peer.channel.deleteQueue('events.totals.position');
  await rabbit.stop();
  await peer.put('events', 'meanwhile');

  await (await start({ queues })).listen(named({ from: 'next' }), inbox.handler);
  await peer.put('events', 'after');
  expect((await inbox.received(2)).slice(0, 2)).toEqual(['before', 'meanwhile']);
});
