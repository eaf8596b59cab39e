// An encrypted document that is too large for the broker. The queue holds a reference, and the store holds ciphertext.
import { randomBytes } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RabbitApplication } from 'leveret';
import { directoryStore } from 'leveret/body-stores';
import { logger } from '../support.js';

const folder = join(tmpdir(), `bodies-${process.pid}`);
const rabbit = new RabbitApplication({
  url: process.env.RABBITMQ_URL,
  logger,
  queues: [{ name: 'example.scans' }],
  encryption: { current: 'k1', keys: { k1: randomBytes(32) } },
  largeBodies: { store: directoryStore(folder) },
});
const listener = await rabbit.listen(
  { queue: 'example.scans', type: Buffer, encrypted: true, autoStartup: false },
  (received) => console.log(`Received ${received.length} bytes that start with "${received.toString('utf8', 0, 12)}".`),
);
await rabbit.start();
await mkdir(folder);

const scan = Buffer.alloc(20_000_000, 'confidential');
await rabbit.template.convertAndSend('', 'example.scans', scan, { encrypted: true });
const [name] = await readdir(folder);
const stored = await readFile(join(folder, name!));
console.log(stored.includes('confidential') ? 'The store can read the scan.' : 'The store cannot read the scan.');

const handled = new Promise((resolve) => rabbit.on('settled', resolve));
await listener.start();
await handled;
await rabbit.stop();
await rm(folder, { recursive: true });
