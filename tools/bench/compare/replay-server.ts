// Stands in for the broker under --replay. It records the content frames that are published to a queue, and plays them back
// as fast as a consumer's prefetch allows. It routes nothing, and keeps nothing safe.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { dirname, join } from 'node:path';

type Fields = Record<string, unknown>;

const require = createRequire(import.meta.url);
const codec = require(join(dirname(require.resolve('amqplib')), 'lib/defs.js')) as Record<string, unknown> & {
  encodeMethod(id: unknown, channel: number, fields: Fields): Buffer;
  decode(id: number, bytes: Buffer): Fields;
  info(id: number): { name: string };
};

const [METHOD, HEADER, BODY] = [1, 2, 3];
const PROTOCOL_HEADER_BYTES = 8;
const GREETING = {
  versionMajor: 0,
  versionMinor: 9,
  serverProperties: { version: '4.2.0', capabilities: {} },
  mechanisms: Buffer.from('PLAIN'),
  locales: Buffer.from('en_US'),
};

class Recording {
  /** The content frames of each message. */
  readonly messages: Buffer[] = [];
  settled = 0;
  player: Player | undefined;
}

/** One consumer. What has been recorded is made ready before it starts, so that playing it costs next to nothing. */
class Player {
  readonly #ready: Buffer[] = [];
  readonly #unacked = new Set<number>();
  #sent = 0;

  constructor(
    readonly recording: Recording,
    readonly socket: Socket,
    readonly channel: number,
    readonly fields: Fields,
    readonly prefetch: number,
  ) {
    this.prepare();
  }

  prepare(): void {
    for (const content of this.recording.messages.slice(this.#ready.length)) {
      for (let at = 0; at < content.length; at += content.readUInt32BE(at + 3) + 8)
        content.writeUInt16BE(this.channel, at + 1);
      const fields = { ...this.fields, deliveryTag: this.#ready.length + 1 };
      this.#ready.push(Buffer.concat([codec.encodeMethod(codec.BasicDeliver, this.channel, fields), content]));
    }
  }

  play(): void {
    const next = this.#ready.slice(this.#sent, this.#sent + this.prefetch - this.#unacked.size);
    for (const _ of next) this.#unacked.add(++this.#sent);
    if (next.length > 0) this.socket.write(Buffer.concat(next));
  }

  settle(tag: number, multiple: boolean): void {
    for (const each of multiple ? this.#unacked : [tag]) {
      if (each > tag) break;
      if (this.#unacked.delete(each)) this.recording.settled++;
    }
  }
}

class ServedChannel {
  prefetch = Infinity;
  player: Player | undefined;
  confirms: { published: number; confirmed: number } | undefined;
  incoming: { readonly queue: string; readonly frames: Buffer[]; left: number } | undefined;

  stop(): void {
    if (this.player) this.player = this.player.recording.player = undefined;
  }
}

function serve(socket: Socket, queues: Map<string, Recording>): void {
  const channels = new Map<number, ServedChannel>();
  const queueNamed = (name: unknown) =>
    queues.get(name as string) ?? queues.set(name as string, new Recording()).get(name as string)!;
  const send = (name: string, channel: number, fields: Fields = {}) =>
    socket.write(codec.encodeMethod(codec[name], channel, fields));

  function onMethod(id: number, channel: ServedChannel, name: string, fields: Fields) {
    switch (name) {
      case 'ConnectionStartOk':
        return send('ConnectionTune', 0, { channelMax: 2047, frameMax: 131_072, heartbeat: 0 });
      case 'BasicPublish':
        return (channel.incoming = { queue: fields.routingKey as string, frames: [], left: 0 });
      case 'BasicAck':
      case 'BasicNack':
        return channel.player?.settle(fields.deliveryTag as number, fields.multiple as boolean);
      case 'BasicConsume': {
        const recording = queueNamed(fields.queue);
        const own = { consumerTag: fields.consumerTag || 'amq.ctag-replay', exchange: '', routingKey: fields.queue };
        channel.player = recording.player = new Player(recording, socket, id, own, channel.prefetch);
        return send('BasicConsumeOk', id, own);
      }
      case 'QueueDeclare': {
        const { messages, settled, player } = queueNamed(fields.queue);
        const counts = { messageCount: messages.length - settled, consumerCount: player ? 1 : 0 };
        return send('QueueDeclareOk', id, { queue: fields.queue, ...counts });
      }
    }
    if (name === 'BasicQos') channel.prefetch = (fields.prefetchCount as number) || Infinity;
    if (name === 'ConfirmSelect') channel.confirms = { published: 0, confirmed: 0 };
    if (name === 'QueueDelete') queues.delete(fields.queue as string);
    if (name === 'ChannelOpen') channels.set(id, new ServedChannel());
    if (name === 'ChannelClose') channel.stop();
    return `${name}Ok` in codec && send(`${name}Ok`, id, { ...fields, messageCount: 0, channelId: Buffer.alloc(0) });
  }

  function onFrame(frame: Buffer) {
    const [type, id] = [frame[0], frame.readUInt16BE(1)];
    const channel = channels.get(id) ?? new ServedChannel();
    if (type === METHOD) {
      const method = frame.readUInt32BE(7);
      return void onMethod(id, channel, codec.info(method).name, codec.decode(method, frame.subarray(11)));
    }
    if (type !== HEADER && type !== BODY) return void socket.write(frame);
    const incoming = channel.incoming!;
    incoming.frames.push(frame);
    incoming.left = type === HEADER ? frame.readUInt32BE(15) : incoming.left - (frame.length - 8);
    if (incoming.left > 0) return;
    const { messages, player } = queueNamed(incoming.queue);
    messages.push(Buffer.concat(incoming.frames));
    if (channel.confirms) channel.confirms.published++;
    player?.prepare();
    player?.play();
  }

  let unread: Buffer | undefined;
  socket.on('data', (chunk: Buffer) => {
    if (!unread) send('ConnectionStart', 0, GREETING);
    unread = unread ? Buffer.concat([unread, chunk]) : chunk.subarray(PROTOCOL_HEADER_BYTES);
    socket.cork();
    for (let size; unread.length >= 8 && unread.length >= (size = unread.readUInt32BE(3) + 8);) {
      onFrame(unread.subarray(0, size));
      unread = unread.subarray(size);
    }
    for (const [id, { player, confirms }] of channels) {
      player?.play();
      if (confirms && confirms.published > confirms.confirmed)
        send('BasicAck', id, { deliveryTag: (confirms.confirmed = confirms.published), multiple: true });
    }
    socket.uncork();
  });
  socket.on('error', () => socket.destroy());
  socket.on('close', () => channels.forEach((channel) => channel.stop()));
}

export async function startReplayServer() {
  const queues = new Map<string, Recording>();
  const server = createServer({ noDelay: true }, (socket) => serve(socket, queues)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `amqp://127.0.0.1:${(server.address() as AddressInfo).port}`,
    version: undefined,
    stop: () => once(server.close(), 'close'),
  };
}
