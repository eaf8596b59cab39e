import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** A link on loopback to the broker at `url`. Bytes take `latency` ms each way, and come back at `rate` bytes a second. */
export async function slowLink(url: string, { latency = 0, rate = Infinity }) {
  const target = new URL(url);
  const sockets: Socket[] = [];
  const pass = (to: Socket, bytes: Buffer) => (latency ? setTimeout(() => to.write(bytes), latency) : to.write(bytes));
  async function relay(client: Socket) {
    const broker = connect({ host: target.hostname, port: Number(target.port), noDelay: true }).on('error', () => {});
    sockets.push(client, broker);
    client
      .on('error', () => {})
      .on('close', () => broker.destroy())
      .on('data', (bytes: Buffer) => pass(broker, bytes));
    for await (const bytes of broker) {
      pass(client, bytes);
      if (bytes.length > rate / 200) await sleep((1000 * bytes.length) / rate);
    }
  }
  const server = createServer({ noDelay: true }, (client) => void relay(client).catch(() => {}));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: Object.assign(new URL(url), { host: `127.0.0.1:${(server.address() as AddressInfo).port}` }).href,
    [Symbol.dispose]() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
