import type { Link } from '../../../connection/link';
import type { LogEvent } from '../../../support/log';
import type { ListenerSettings } from '../../options/listener-settings';
import { formatDuration, SECOND, toMillis } from '../../../support/duration';
import { messageOf, quote, show } from '../../../support/text';
import { settled } from '../../../support/waiting';
import { type Position, positionAt, isRecreated } from './position';

const DEFAULT_TIMEOUT = 10 * SECOND;

/** The user's `lastOffset` has failed, which is no reason to fail a start. */
export class LastOffsetError extends Error {}

/** Writes a line about the reader to the log. */
export type Tell = (level: 'info' | 'warn', event: LogEvent, text: string, error?: unknown) => void;

export interface Start {
  readonly settings: ListenerSettings;
  readonly stream: string;
  readonly tell: Tell;
  /** The broker has told this process that the stream was deleted. */
  readonly wasDeleted: boolean;
  readonly signal: AbortSignal;
}

/** Where a new reader begins, in order of preference: after `lastOffset`, at the saved position, or at `from`. */
export async function startingPosition(link: Link, kept: Position | undefined, start: Start): Promise<Position> {
  const { settings, stream, tell } = start;
  const { from = 'next', lastOffset } = settings.stream ?? {};
  const offset = lastOffset && (await ask(lastOffset, start));
  if (offset === -1) return { offset };
  if (offset !== undefined) {
    // An offset alone cannot show that a new stream has grown past it. The message that the last reader saw can.
    if (kept?.landmark?.fingerprint) await stillValid(kept, link, start);
    return {
      ...(await stillValid({ offset, landmark: { offset } }, link, start)),
      ...(kept?.landmark?.fingerprint && { landmark: kept.landmark }),
    };
  }
  // "next" is fixed at the first start. Read anew each time, it would skip what came while nothing had been handled.
  if (kept && (!lastOffset || from === 'next')) return stillValid(kept, link, start, false);
  const position = await positionAt(link, stream, from);
  const point = typeof from === 'object' ? from.toISOString() : typeof from === 'string' ? quote(from) : from;
  tell('info', 'stream.no-position', `has no position, and begins at ${point}: offset ${position.offset + 1}.`);
  return position;
}

/** The position, or the start of the stream if that is no longer the one to which the position belongs. */
export async function stillValid(
  position: Position,
  link: Link,
  start: Start,
  isUsers = !!start.settings.stream?.lastOffset,
): Promise<Position> {
  if (!(await isRecreated(link, start.stream, position, start))) return position;
  start.signal.throwIfAborted();
  const why = `Its position, offset ${position.offset}, is past the end of the stream or belongs to another message, so the stream was deleted and created again.`;
  // A handler that compares offsets with its table would skip the new stream's messages.
  if (isUsers) throw new LastOffsetError(`${why} Reset your table, so that stream.lastOffset returns -1.`);
  start.tell('warn', 'stream.recreated', `begins again at the first message. ${why}`);
  return positionAt(link, start.stream, 'first');
}

async function ask(lastOffset: () => unknown, { settings, signal }: Start): Promise<number | undefined> {
  const timeout = toMillis(settings.timeout ?? DEFAULT_TIMEOUT);
  const answer = (async () => lastOffset())();
  try {
    if (!(await settled(answer, { signal, timeout })))
      throw new Error(`it did not return within ${formatDuration(timeout)}.`);
    const offset = (await answer) ?? undefined;
    if (offset === undefined || (Number.isSafeInteger(offset) && (offset as number) >= -1))
      return offset as number | undefined;
    throw new TypeError(
      `it returned ${show(offset)}. Expected a whole number or undefined; convert a bigint with Number().`,
    );
  } catch (cause) {
    throw new LastOffsetError(`stream.lastOffset failed: ${messageOf(cause)}`, { cause });
  }
}
