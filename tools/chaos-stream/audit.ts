import { connect, type ConsumeMessage } from 'amqplib';
import { ledgerWriter } from '../chaos/ledger.js';
import { offsetOf, readStream } from '../support/read-stream.js';
import { MARKER, placeOf, READER, STREAM } from './workload.js';

const idOf = ({ content }: ConsumeMessage) => (JSON.parse(String(content)) as { id: number }).id;

/** What a stream holds. */
export interface Content {
  /** As `placeOf` names them. */
  readonly places: string[];
  readonly ids: Set<string>;
  /** The offset after the last message. */
  end: number;
}

/** Reads the stream with plain amqplib, so that Leveret is not its own witness. Until closed, it enters what is parked. */
export async function startAudit(url: string, folder: string) {
  const record = ledgerWriter(folder);
  const connection = await connect(url, { noDelay: true });
  // The next call rejects with it.
  connection.on('error', () => {});
  const channel = await connection.createChannel();
  const enterParked = (message: ConsumeMessage | null) => {
    if (!message) return;
    record('offset', placeOf(offsetOf(message), idOf(message)));
    record('parked', idOf(message));
  };
  await channel.consume(`${STREAM}.${READER}.dlq`, enterParked, { noAck: true });

  const content: Content = { places: [], ids: new Set(), end: 0 };
  const enter = (message: ConsumeMessage) => {
    content.places.push(placeOf(offsetOf(message), idOf(message)));
    content.ids.add(String(idOf(message)));
    content.end = offsetOf(message) + 1;
  };
  await readStream(channel, STREAM, enter, JSON.stringify({ id: MARKER }));
  return { content, close: () => connection.close() };
}
