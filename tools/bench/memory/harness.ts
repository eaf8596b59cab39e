import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { RabbitApplication, type RabbitApplicationOptions } from 'leveret';
import type { Broker } from 'leveret/testing';

export interface Result {
  readonly text: string;
  readonly isMet: boolean;
}

export interface Network {
  down(): void;
  up(): void;
  /** The open connections carry nothing more; new ones work. */
  silence(): void;
}

const quiet = () => {};

/** Runs `measure` on a started application with the queue `q`, which reaches the broker over a network that can fail. */
export async function withApplication<T>(
  broker: Broker,
  options: RabbitApplicationOptions,
  measure: (rabbit: RabbitApplication, network: Network) => Promise<T>,
) {
  const sockets = new Set<Socket>();
  let isDown = false;
  const server = createServer({ noDelay: true }, (client) => {
    if (isDown) return void client.resetAndDestroy();
    const upstream = connect({ host: '127.0.0.1', port: broker.port, noDelay: true });
    for (const socket of [client, upstream]) sockets.add(socket.on('error', () => client.destroy()));
    client.pipe(upstream).pipe(client);
  });
  const network: Network = {
    down() {
      isDown = true;
      for (const socket of sockets) socket.destroy();
    },
    up: () => void (isDown = false),
    silence: () => sockets.forEach((socket) => socket.unpipe().resume()),
  };
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const rabbit = new RabbitApplication({
    url: `amqp://127.0.0.1:${(server.address() as AddressInfo).port}`,
    queues: [{ name: 'q' }],
    logger: { debug: quiet, info: quiet, warn: quiet, error: quiet },
    ...options,
  });
  try {
    await rabbit.start();
    await rabbit.admin.purgeQueue('q');
    return await measure(rabbit, network);
  } finally {
    await rabbit.stop({ timeout: 100 });
    network.down();
    server.close();
  }
}
