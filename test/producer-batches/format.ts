// Spring's format, written out here so that Leveret is not its own witness.
import type { GetMessage, Options } from 'amqplib';
import type { Peer } from '../support/index.js';

export const IS_BATCH = { springBatchFormat: 'lengthHeader4' };

export function batchOf(payloads: unknown[]) {
  return Buffer.concat(
    payloads.flatMap((payload) => {
      const [length, body] = [Buffer.alloc(4), Buffer.from(JSON.stringify(payload))];
      length.writeUInt32BE(body.length);
      return [length, body];
    }),
  );
}

export function putBatch(peer: Peer, queue: string, batch: unknown[] | Buffer, options: Options.Publish = {}) {
  const headers = { ...IS_BATCH, ...options.headers };
  const body = Buffer.isBuffer(batch) ? batch : batchOf(batch);
  return peer.publish('', queue, body, { contentType: 'application/json', ...options, headers });
}

/** A list of payloads for a batch, and the payload itself for any other message. */
export function contentOf({ content, properties }: GetMessage) {
  if (!properties.headers?.springBatchFormat) return JSON.parse(content.toString());
  const payloads: unknown[] = [];
  for (let rest = content; rest.length > 0; rest = rest.subarray(4 + rest.readUInt32BE()))
    payloads.push(JSON.parse(rest.toString('utf8', 4, 4 + rest.readUInt32BE())));
  return payloads;
}
