// Short reads of a stream. AMQP has no way to ask where one begins or ends, and a read takes nothing from it.
import type { Channel } from '../../../connection/channel';
import { HeaderNames } from '../../../message/header-names';
import type { WireMessage } from '../../../message/wire';
import { SECOND } from '../../../support/duration';
import { ConnectionError } from '../../../support/errors';

/** `last` is the start of the last chunk. */
export type StartingPoint = 'first' | 'last' | 'next' | number | Date;

/** A link, or an operator's session. */
export interface ChannelLender {
  borrow<T>(use: (channel: Channel) => Promise<T>): Promise<T>;
}

const PAGE = 200;

export function offsetOf({ properties }: WireMessage): number {
  return properties.headers![HeaderNames.streamOffset] as number;
}

/** Any other type of queue refuses these, so nothing is ever taken from one by mistake. */
export function startingAt(from: StartingPoint) {
  const value = typeof from === 'object' ? { '!': 'timestamp', value: Math.floor(from.getTime() / SECOND) } : from;
  return { noAck: false, arguments: { [HeaderNames.streamOffset]: value } };
}

/** The first message at or after this point, if there is one now. */
export async function firstFrom(
  lender: ChannelLender,
  stream: string,
  from: StartingPoint,
): Promise<WireMessage | undefined> {
  let first: WireMessage | undefined;
  await read(lender, stream, from, (message) => (first ??= message), 'one');
  return first;
}

export async function lastOf(lender: ChannelLender, stream: string): Promise<WireMessage | undefined> {
  let last: WireMessage | undefined;
  // While the broker begins a new segment, `last` can show nothing of a stream that has messages.
  for (const from of ['last', 'last', 'first'] as const) {
    await scan(lender, stream, from, (message) => (last = message));
    if (last || !(await firstFrom(lender, stream, 'first'))) break;
  }
  return last;
}

/** Visits each message from this point to the present end. */
export function scan(
  lender: ChannelLender,
  stream: string,
  from: StartingPoint,
  visit: (message: WireMessage) => unknown,
): Promise<void> {
  return read(lender, stream, from, visit, 'all');
}

function read(
  lender: ChannelLender,
  stream: string,
  from: StartingPoint,
  visit: (message: WireMessage) => unknown,
  amount: 'one' | 'all',
): Promise<void> {
  return lender.borrow(async (channel) => {
    let [page, isDeleted]: [WireMessage[], boolean] = [[], false];
    // A busy stream can grow faster than it is read, so the read ends at the first message that came after its start.
    let end = Infinity;
    const roundTrip = () => channel.prefetch(1);
    try {
      await channel.prefetch(amount === 'one' ? 1 : PAGE);
      await channel.consume(stream, startingAt(from), (message) => (message ? page.push(message) : (isDeleted = true)));
      // An empty stream sends nothing, so silence has to be told from delay. To start a second consumer, the channel calls
      // the stream's process, which by then has woken the first. Two more answers put us behind what that one is sent.
      await roundTrip();
      await channel.consume(
        stream,
        startingAt('next'),
        (message) => (end = Math.min(end, message ? offsetOf(message) : end)),
      );
      await roundTrip();
      for (;;) {
        await roundTrip();
        if (isDeleted) throw new ConnectionError('The stream was deleted while it was being read.');
        const messages = page;
        page = [];
        for (const message of messages) visit(message);
        if (amount === 'one' || messages.length < PAGE || offsetOf(messages.at(-1)!) + 1 >= end) return;
        channel.ack(messages.at(-1)!, true);
      }
    } finally {
      await channel.close();
    }
  });
}
