// All that Leveret uses of amqplib beyond its documented API. test/connection/amqplib-internals.test.ts pins it.
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Channel, ChannelModel } from 'amqplib';
import { keepFrame } from '../message/exact-headers';
import type { WireProperties } from '../message/wire';
import type { DriverChannel, DriverConnection, PublishProperties } from './driver';
import { publishFrames } from './publish-frames';

interface Frame {
  channel: number;
  size?: number;
  fields?: WireProperties;
}

interface ConnectionInternals {
  stream: Socket;
  frameMax: number;
  channelMax: number;
  sentSinceLastCheck: boolean;
  channels: ({ buffer: Duplex } | null)[];
  freeChannels: { set(id: number): void; clear(id: number): void };
  releaseChannel(id: number): void;
  unparsed: { bytes: Buffer; keepOnly(bytes: Buffer): void };
  accept: (frame: Frame) => void;
  setMaxListeners(count: number): void;
}

interface ChannelInternals {
  ch: number;
  connection: ConnectionInternals;
  rpc(method: number, fields: object, reply: number): Promise<unknown>;
  sendMessage(fields: object, properties: object, body: Buffer): boolean;
  consumers: Map<string, unknown>;
  handleCancel(fields: object): void;
}

const FRAME_OVERHEAD = 8;
const METHODS = { confirmSelect: 5570570, txSelect: 5898250, txCommit: 5898260 } as const;

/** Takes over a connection that amqplib has just opened. */
export function driverOf(model: ChannelModel, destroy: () => void): DriverConnection {
  const connection = model.connection as unknown as ConnectionInternals;
  const { version, cluster_name: clusterName } = model.connection.serverProperties;
  corkForATick(connection.stream);
  holdChannelIdsUntilFlushed(connection);
  keepPropertyFrames(connection);
  // Each unanswered updateSecret adds a listener, and a long alarm leaves many unanswered.
  connection.setMaxListeners(0);
  return {
    brokerVersion: version,
    clusterName,
    frameMax: connection.frameMax,
    channelMax: connection.channelMax,
    on: model.on.bind(model),
    bytesRead: () => connection.stream.bytesRead,
    createChannel: () => model.createChannel().then(extend),
    updateSecret: (secret) => model.updateSecret(Buffer.from(secret), 'renewal'),
    close: () => model.close(),
    destroy,
  };
}

function extend(channel: Channel): DriverChannel {
  const internals = channel as unknown as ChannelInternals;
  // RabbitMQ 4.3 cancels a consumer again for each further message that times out. amqplib would throw, and lose the connection.
  channel.removeAllListeners('cancel').on('cancel', (fields: { consumerTag: string }) => {
    if (internals.consumers.has(fields.consumerTag)) internals.handleCancel(fields);
  });
  const additions: Pick<DriverChannel, 'callMethod' | 'publishAsIs' | 'flush'> = {
    callMethod: (name) => callMethod(channel, name),
    publishAsIs: (exchange, routingKey, body, properties) =>
      publishAsIs(channel, exchange, routingKey, body, properties),
    flush: () => flushFrames(channel),
  };
  return Object.assign(channel, additions);
}

/** amqplib writes each frame by itself, which costs a system call and, with Nagle off, a packet. */
function corkForATick(socket: Socket): void {
  const write = socket.write.bind(socket);
  const uncork = () => socket.uncork();
  socket.write = (chunk: Uint8Array | string) => {
    if (!socket.writableCorked) {
      socket.cork();
      process.nextTick(uncork);
    }
    return write(chunk);
  };
}

/**
 * amqplib frees a closed channel's id while frames for it are still queued. A new channel under that id can overtake
 * them, and the broker then closes the whole connection.
 */
function holdChannelIdsUntilFlushed(connection: ConnectionInternals): void {
  const release = connection.releaseChannel.bind(connection);
  connection.releaseChannel = (id) => {
    connection.channels[id]?.buffer.once('end', () => connection.freeChannels.clear(id));
    release(id);
    connection.freeChannels.set(id);
  };
}

/** amqplib's reading of headers loses digits and types, so the bytes of each properties frame are kept for when they matter. */
function keepPropertyFrames(connection: ConnectionInternals): void {
  const { unparsed } = connection;
  const [keepOnly, accept] = [unparsed.keepOnly.bind(unparsed), connection.accept.bind(connection)];
  // amqplib drops the bytes of a frame just before it accepts that frame.
  let latest = unparsed.bytes;
  unparsed.keepOnly = (rest) => {
    latest = unparsed.bytes;
    keepOnly(rest);
  };
  connection.accept = (frame) => {
    // amqplib would ask to close, and wait for the answer of a peer that makes no sense.
    if (!connection.channels[frame.channel]) throw new Error(`Frame on unknown channel ${frame.channel}`);
    if (frame.size !== undefined && frame.fields?.headers) keepFrame(frame.fields, latest);
    accept(frame);
  };
}

/** `publish`, for properties that are in the protocol's forms already. Its own copy of the headers is slow to read. */
function publishAsIs(
  channel: Channel,
  exchange: string,
  routingKey: string,
  body: Buffer,
  properties: PublishProperties,
): boolean {
  const internals = channel as unknown as ChannelInternals;
  const { ch, connection } = internals;
  // amqplib gives a channel or a connection that is closing a sendMessage of its own, which throws.
  const isQuick =
    body.length <= connection.frameMax - FRAME_OVERHEAD &&
    !Object.hasOwn(channel, 'sendMessage') &&
    !Object.hasOwn(connection, 'sendMessage');
  const frames = isQuick && publishFrames(ch, exchange, routingKey, body, properties);
  if (frames) {
    connection.sentSinceLastCheck = true;
    return connection.channels[ch]!.buffer.write(frames);
  }
  const fields = { ticket: 0, exchange, routingKey, mandatory: properties.mandatory === true, immediate: false };
  return internals.sendMessage(fields, properties, body);
}

/**
 * Writes a channel's frames to the socket now. amqplib waits for the next turn of the event loop, and during a long turn
 * the broker would sit idle.
 */
function flushFrames(channel: Channel): void {
  const { ch, connection } = channel as unknown as ChannelInternals;
  const socket = connection.stream;
  const frames = connection.channels[ch]?.buffer;
  for (let frame: unknown; !socket.writableNeedDrain && (frame = frames?.read());) socket.write(frame as Buffer);
  socket.uncork();
}

/** Calls a method that amqplib has no function for. */
async function callMethod(channel: Channel, name: keyof typeof METHODS): Promise<void> {
  // amqplib's own list of confirm callbacks takes time in line with its length, for each confirm.
  if (name === 'confirmSelect') channel.removeAllListeners('ack').removeAllListeners('nack');
  await (channel as unknown as ChannelInternals).rpc(METHODS[name], { nowait: false }, METHODS[name] + 1);
}
