// Spring's format for several messages in one: each body follows its length, and all share the properties.
import { HeaderNames } from '../message/header-names';
import type { WireMessage } from '../message/wire';
import { ConversionError } from '../support/errors';
import { show } from '../support/text';
import { decompressAtOnce } from './compression';
import { checkBodySize, type PayloadLimits } from './payload-limits';

export const BATCH_FORMAT = 'lengthHeader4';
export const LENGTH_BYTES = 4;
/** A listener holds an object for each member, and an empty member takes only four bytes to send. */
export const MAX_MEMBERS = 10_000;

export function isBatch({ properties }: Pick<WireMessage, 'properties'>): boolean {
  return properties.headers?.[HeaderNames.springBatchFormat] !== undefined;
}

export function memberIdOf(batchId: string, index: number): string {
  return `${batchId}.${index}`;
}

export function joinBodies(bodies: readonly Buffer[]): Buffer {
  const joined = Buffer.allocUnsafe(bodies.reduce((sum, { length }) => sum + LENGTH_BYTES + length, 0));
  let at = 0;
  for (const body of bodies) {
    at = joined.writeUInt32BE(body.length, at);
    joined.set(body, at);
    at += body.length;
  }
  return joined;
}

/** A message of its own, with its index in the batch that was first sent. */
export interface Member extends WireMessage {
  readonly index: number;
}

/** It throws a ConversionError unless the whole batch is well-formed. */
export function splitBatch({ fields, properties, content }: WireMessage, limits: PayloadLimits): Member[] {
  const {
    [HeaderNames.springBatchFormat]: format,
    [HeaderNames.memberIndexes]: marks,
    ...headers
  } = properties.headers!;
  if (format !== BATCH_FORMAT)
    throw malformed(`its ${HeaderNames.springBatchFormat} is ${show(format)}, and not "${BATCH_FORMAT}"`);
  checkBodySize(content, limits.maxBodyBytes, 'Send smaller batches');
  // Spring compresses a batch as a whole.
  const plain = decompressAtOnce(content, properties.contentEncoding, limits);
  if (plain.body !== content) delete headers[HeaderNames.springAutoDecompress];
  const { messageId } = properties;
  const bodies = bodiesIn(plain.body);
  const indexes = marks === undefined ? [...bodies.keys()] : indexesIn(marks);
  if (indexes.length !== bodies.length) throw malformed(`its ${HeaderNames.memberIndexes} does not fit its members`);
  // The copy for a retry or the parking queue could not be sent.
  if (messageId && Buffer.byteLength(memberIdOf(messageId, indexes.at(-1)!)) > 255)
    throw malformed('its message id leaves no room for the index of a member');
  const shared = { ...properties, headers, contentEncoding: plain.contentEncoding };
  return indexes.map((index, place) => ({
    fields,
    properties: messageId ? { ...shared, messageId: memberIdOf(messageId, index) } : shared,
    content: bodies[place]!,
    index,
  }));
}

/** The headers of a batch that has only these members of another, so that they keep their ids. */
export function remainderHeaders(indexes: readonly number[]): Record<string, unknown> {
  const marks = Buffer.alloc((Math.max(...indexes) >> 3) + 1);
  for (const index of indexes) marks[index >> 3]! |= 1 << (index & 7);
  return { [HeaderNames.springBatchFormat]: BATCH_FORMAT, [HeaderNames.memberIndexes]: marks };
}

function indexesIn(marks: unknown): number[] {
  const indexes: number[] = [];
  if (!Buffer.isBuffer(marks)) return indexes;
  for (let index = 0; index < Math.min(MAX_MEMBERS, 8 * marks.length); index++)
    if (marks[index >> 3]! & (1 << (index & 7))) indexes.push(index);
  return indexes;
}

function bodiesIn(batch: Buffer): Buffer[] {
  const bodies: Buffer[] = [];
  for (let at = 0; at < batch.length;) {
    if (bodies.length === MAX_MEMBERS) throw malformed(`it has more than ${MAX_MEMBERS} members. Send smaller batches`);
    const start = at + LENGTH_BYTES;
    at = start > batch.length ? Infinity : start + batch.readUInt32BE(at);
    if (at > batch.length) throw malformed(`it ends in the middle of the member at index ${bodies.length}`);
    bodies.push(batch.subarray(start, at));
  }
  if (bodies.length === 0) throw malformed('its body is empty');
  return bodies;
}

function malformed(reason: string): ConversionError {
  return new ConversionError(`The message is a producer batch that cannot be split: ${reason}.`);
}
