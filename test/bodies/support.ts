import { createDecipheriv, randomBytes } from 'node:crypto';
import { eventually } from '../support/index.js';

export const keys = { k1: randomBytes(32), k2: randomBytes(32).toString('base64') };
export const encryption = { current: 'k1', keys };
export const queues = [{ name: 'q' }];

/** A store whose bodies and faults a test can see and set. */
export function mapStore() {
  const store = {
    bodies: new Map<string, Buffer>(),
    gets: [] as string[],
    before: (_call: string): unknown => undefined,
    async put(name, body) {
      await store.before('put');
      store.bodies.set(name, Buffer.from(body));
    },
    async get(name) {
      store.gets.push(name);
      await store.before('get');
      return store.bodies.has(name) ? [store.bodies.get(name)] : undefined;
    },
  };
  return store;
}

export const down = () => Promise.reject(new Error('the store is down'));

/** Takes the next message of a queue as it is on the wire. */
export const take = (peer, queue = 'q') =>
  eventually(
    async () => (await peer.channel.get(queue, { noAck: true })) || Promise.reject(new Error(`${queue} is empty`)),
  );

export const reasonIn = async (peer, queue = 'q.dlq') =>
  (await take(peer, queue)).properties.headers['x-exception-message'];

/** As docs/storage.md describes it. */
export function decrypt(sealed: Buffer, facts: string[]): Buffer {
  const id = sealed.toString('latin1', 1, 1 + sealed[0]!);
  const start = 1 + id.length + 12;
  const decipher = createDecipheriv('aes-256-gcm', Buffer.from(keys[id], 'base64'), sealed.subarray(start - 12, start));
  decipher.setAAD(
    Buffer.concat(
      [id, ...facts].flatMap((text) => [Buffer.from([0, 0, 0, Buffer.byteLength(text)]), Buffer.from(text)]),
    ),
  );
  decipher.setAuthTag(sealed.subarray(-16));
  return Buffer.concat([decipher.update(sealed.subarray(start, -16)), decipher.final()]);
}
