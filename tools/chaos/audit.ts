import { connect } from 'amqplib';
import type { RunningNode } from 'leveret/testing';
import { ledgerWriter } from './ledger.js';
import { QUEUE } from './workload.js';

const PARKING = `${QUEUE}.dlq`;

/** Asks the broker by plain amqplib and rabbitmqctl, so that Leveret is not its own witness. It enters what is parked. */
export async function startAudit(node: RunningNode, folder: string) {
  const record = ledgerWriter(folder);
  const connection = await connect(node.url, { noDelay: true });
  // The next call rejects with it.
  connection.on('error', () => {});
  const channel = await connection.createChannel();
  const idOf = (content: Buffer) => (JSON.parse(String(content)) as { id: number }).id;
  await channel.consume(PARKING, (message) => message && record('parked', idOf(message.content)), { noAck: true });
  return {
    /** Messages that are ready, unacked or waiting for a retry. The figure is up to five seconds old. */
    async held() {
      const output = await node.ctl('list_queues', 'name', 'messages', '--formatter', 'json');
      const queues = JSON.parse(output) as { name: string; messages: number }[];
      return queues.reduce((sum, { name, messages }) => sum + (name === PARKING ? 0 : Number(messages)), 0);
    },
    /** Exact, and once the consumers have gone it includes what they left unacked. */
    ready: async () => (await channel.checkQueue(QUEUE)).messageCount,
    close: () => connection.close(),
  };
}
