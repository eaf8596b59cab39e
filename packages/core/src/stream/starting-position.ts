import type { Link } from '../connection/link';
import type { ListenerSettings } from '../listener/options/listener-settings';
import { formatDuration, SECOND, toMillis } from '../support/duration';
import { messageOf, quote, show } from '../support/text';
import { settled } from '../support/waiting';
import { stillValid } from './feeder';
import { type Position, positionAt } from './position';
import type { ReaderStatus } from './reader-status';

const DEFAULT_TIMEOUT = 10 * SECOND;

/** The user's `lastOffset` has failed, which is no reason to fail a start. */
export class LastOffsetError extends Error {}

export interface Start {
  readonly settings: ListenerSettings;
  readonly stream: string;
  readonly status: ReaderStatus;
  readonly signal: AbortSignal;
}

/** Where a new reader begins, in order of preference: after `lastOffset`, at the saved position, or at `from`. */
export async function startingPosition(link: Link, kept: Position | undefined, start: Start): Promise<Position> {
  const { settings, stream, status } = start;
  const { from = 'next', lastOffset } = settings.stream ?? {};
  const offset = lastOffset && (await ask(lastOffset, start));
  if (offset !== undefined) return stillValid({ offset, ...(offset >= 0 && { landmark: { offset } }) }, link, start);
  // "next" is fixed at the first start. Read anew each time, it would skip what came while nothing had been handled.
  if (kept && (!lastOffset || from === 'next')) return stillValid(kept, link, start);
  const position = await positionAt(link, stream, from);
  const point = typeof from === 'object' ? from.toISOString() : typeof from === 'string' ? quote(from) : from;
  status.log('info', 'stream.no-position', `has no position, and begins at ${point}: offset ${position.offset + 1}.`);
  return position;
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
