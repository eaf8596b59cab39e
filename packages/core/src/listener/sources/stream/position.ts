import { createHash } from 'node:crypto';
import type { StreamOptions } from '../../options/stream-options';
import type { WireMessage } from '../../../message/wire';
import { ConnectionError } from '../../../support/errors';
import { sleep } from '../../../support/waiting';
import { type ChannelLender, firstFrom, lastOf, offsetOf } from './probe';

/** How far a reader has come. It is stored as JSON, so no field can be renamed. */
export interface Position {
  /** Every message up to this offset is finished. It is -1 before the first. */
  readonly offset: number;
  /** A message that was seen in the stream. A stream has no identity, so this shows whether it is still the same one. */
  readonly landmark?: { readonly offset: number; readonly fingerprint?: string };
}

/** Just after a cluster starts, a stream shows nothing until most of its replicas have reported. */
const TIME_TO_SHOW = { looks: 5, interval: 200 };

export function landmarkOf(message: WireMessage): Position['landmark'] {
  return { offset: offsetOf(message), fingerprint: fingerprintOf(message) };
}

/** Turns a starting point into a fixed position, so that `next` means the same after a reconnect or a restart. */
export async function positionAt(
  lender: ChannelLender,
  stream: string,
  from: NonNullable<StreamOptions['from']>,
): Promise<Position> {
  const last = await lastOf(lender, stream);
  const known = last && { landmark: landmarkOf(last) };
  if (typeof from === 'number') return { offset: from - 1, ...known };
  const first = from === 'next' || !last ? undefined : await firstFrom(lender, stream, from);
  return { offset: first ? offsetOf(first) - 1 : last ? offsetOf(last) : -1, ...known };
}

/** Whether the stream was deleted and created again since. `wasDeleted` says that the broker has told us of a deletion. */
export async function isRecreated(
  lender: ChannelLender,
  stream: string,
  { landmark }: Position,
  { wasDeleted = false, signal }: { wasDeleted?: boolean; signal: AbortSignal },
): Promise<boolean> {
  if (!landmark) return false;
  const { offset, fingerprint } = landmark;
  for (let looks = fingerprint && !wasDeleted ? TIME_TO_SHOW.looks : 1; looks > 0; looks--) {
    const found = await firstFrom(lender, stream, offset);
    // If retention has removed the landmark, reading goes on at the first message either way.
    if (found) return !!fingerprint && offsetOf(found) === offset && fingerprintOf(found) !== fingerprint;
    if (looks > 1) await sleep(TIME_TO_SHOW.interval, signal);
  }
  if (wasDeleted) return true;
  // A consumer reads its own node's replica, while the count comes from the leader.
  const first = await firstFrom(lender, stream, 'first');
  const { messageCount } = await lender.borrow((channel) => channel.checkQueue(stream));
  if ((first ? offsetOf(first) : 0) + messageCount > offset)
    throw new ConnectionError("This node's replica of the stream is behind the reader's position.");
  return true;
}

function fingerprintOf({ properties, content }: WireMessage): string {
  return createHash('sha256')
    .update(JSON.stringify([properties.messageId, properties.timestamp]))
    .update(content)
    .digest('hex')
    .slice(0, 16);
}
