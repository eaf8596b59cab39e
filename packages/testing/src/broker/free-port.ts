import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

// A node takes seconds to open its ports, and meanwhile they look free to the next node.
const given = new Set<number>();

/** A port that nothing listens on. */
export async function freePort(): Promise<number> {
  for (let attempt = 0; attempt < 100; attempt++) {
    // Below the ephemeral range, where any outgoing connection could take the port while its node is down.
    // Above 10080, the highest port that fetch() and browsers refuse to use.
    const port = randomInt(10_081, 32_768);
    if (given.has(port)) continue;
    given.add(port);
    if (await isFree(port)) return port;
  }
  throw new Error('Found no port to listen on at 127.0.0.1. Check that this process may open loopback sockets.');
}

export function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer();
    server.once('error', () => resolve(false));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });
}
