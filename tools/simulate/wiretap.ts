import type { WireMessage } from '../../packages/core/dist/internal.js';
import type { MemoryChannel } from '../../packages/testing/dist/memory-broker/wire/memory-channel.js';
import type { MemoryConnection } from '../../packages/testing/dist/memory-broker/wire/memory-connection.js';
import type { Journal } from '../walk/journal.js';
import type { Process } from '../walk/venue.js';

type Note = (text: string, message: number | undefined) => void;

/** Writes to the journal what a process receives, settles and publishes of the walk's messages. */
export function tap(connection: MemoryConnection, process: Process, journal: Journal): void {
  const note: Note = (text, message) => {
    if (message !== undefined && !process.hasCrashed) journal.note(`  ${text} [${process.name}]`, message);
  };
  const createChannel = connection.createChannel.bind(connection);
  // The caller gets the same promise, since one more would change the order of the promise jobs.
  connection.createChannel = () => {
    const opening = createChannel();
    opening.then(
      (channel) => tapChannel(channel, note),
      () => {},
    );
    return opening;
  };
}

function tapChannel(channel: MemoryChannel, note: Note): void {
  const held = new Map<number, number | undefined>();
  const settle = (how: string, tag: number, multiple: boolean) => {
    for (const [each, id] of held) if ((each === tag || (multiple && each < tag)) && held.delete(each)) note(how, id);
  };
  const received = (queue: string, { content, fields, properties: { headers } }: WireMessage, noAck: boolean) => {
    const marks = ['x-delivery-count', 'x-stream-offset'].filter((name) => headers?.[name] !== undefined);
    const details = [
      ...(fields.redelivered ? ['again'] : []),
      ...marks.map((name) => `${name} ${Number(headers![name])}`),
    ];
    note([`arrives from ${queue}`, ...details].join(', '), idOf(content));
    if (!noAck) held.set(fields.deliveryTag, idOf(content));
  };
  const consume = channel.consume.bind(channel);
  channel.consume = (queue, receive, options) =>
    consume(queue, (message) => (message && received(queue, message, options.noAck), receive(message)), options);
  const ack = channel.ack.bind(channel);
  channel.ack = (message, multiple) => {
    ack(message, multiple);
    settle('is acked', message.fields.deliveryTag, multiple);
  };
  const nack = channel.nack.bind(channel);
  channel.nack = (message, multiple, requeue) => {
    nack(message, multiple, requeue);
    settle(requeue ? 'is requeued' : 'is rejected', message.fields.deliveryTag, multiple);
  };
  const publish = channel.publishAsIs.bind(channel);
  channel.publishAsIs = (exchange, key, body, properties) => {
    const hasRoom = publish(exchange, key, body, properties);
    note(`is copied to "${exchange}" with the key "${key}"`, idOf(body));
    return hasRoom;
  };
  channel.on('close', () => settle('loses its channel', Infinity, true));
}

function idOf(body: Buffer): number | undefined {
  const id = /"behaviour".*"id":(\d+)/.exec(body.toString())?.[1];
  return id === undefined ? undefined : Number(id);
}
