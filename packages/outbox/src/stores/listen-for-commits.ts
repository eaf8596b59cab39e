import { backoff, settled, sleep } from '#internal';
import type { PostgresPoolClient } from '../adapters/pg-types.js';

interface Watcher {
  readonly wake: () => void;
  readonly complain: (error: unknown) => void;
  readonly signal: AbortSignal;
}

/** Keeps a connection that listens on the channel, and makes a new one whenever it breaks. */
export async function listenForCommits(
  connect: () => Promise<PostgresPoolClient>,
  channel: string,
  { wake, complain, signal }: Watcher,
): Promise<void> {
  for (let failures = 0; !signal.aborted; await sleep(backoff(failures++, 1000), signal)) {
    let client: PostgresPoolClient | undefined;
    try {
      const listening = (client = await connect());
      if (signal.aborted) return;
      const failure = new Promise<never>((_resolve, reject) => {
        listening.on('error', reject);
        listening.on('notification', wake);
        listening.query(`LISTEN ${channel}`).then(() => {
          failures = 0;
          wake();
        }, reject);
      });
      if (await settled(failure, { signal })) await failure;
    } catch (error) {
      complain(error);
    } finally {
      client?.release(true);
    }
  }
}
