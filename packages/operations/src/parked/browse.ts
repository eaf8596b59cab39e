// Reading parked messages for a person who then picks some. It removes none, and keeps their order.
import { clip, type Bodies } from '#internal';
import { bodyTextOf } from './body-text.js';
import { type DeadLetters, type Parked } from './dead-letters.js';
import { boundedPatternOf } from './error-tally.js';
import { addToChecksum, fingerprintOf } from './fingerprint.js';
import { asText, TEXT_BYTES } from './search.js';

/** So that a run of large messages after small ones is noticed soon. */
export const READ_BATCH = 250;
/** On a message that the console has replayed: the id of that replay. */
export const REPLAY_HEADER = 'x-leveret-replay';
const [LINE_BYTES, PREVIEW_BYTES] = [300, 120];
const MAX_REPLAYS = 100;
/** How many messages are listed. All are counted. */
const ROWS = { inAll: 5000, perGroup: 500, atLeast: 5, whileReading: 25 };

interface Group {
  /** Null for the errors that come after too many other kinds. */
  readonly pattern: string | null;
  /** The error itself while all are the same, and otherwise the pattern. */
  title: string;
  count: number;
  checksum: number;
  readonly firstAt: string | null;
  lastAt: string | null;
  readonly rows: Promise<Awaited<ReturnType<typeof summaryOf>>>[];
}

/** Counts all the selected messages by their error, and lists the first of each kind, in bounded memory. */
export async function browseParked(
  letters: DeadLetters,
  signal: AbortSignal,
  /** It is given a function that sums up what has been read so far. */
  onProgress: (soFar: () => Promise<object>) => void,
) {
  const groups = new Map<string | null, Group>();
  const replays = new Map<string, number>();
  let [position, listed, checksum] = [0, 0, 0];
  const onRead = ({ wire }: Parked) => {
    const replay = wire.properties.headers?.[REPLAY_HEADER];
    position++;
    if (typeof replay !== 'string') return;
    replays.set(clip(replay, LINE_BYTES), (replays.get(replay) ?? 0) + 1);
    if (replays.size > MAX_REPLAYS) replays.delete(replays.keys().next().value!);
  };
  const note = (message: Parked) => {
    const [error, ref, at] = [clip(message.failure.error, LINE_BYTES), fingerprintOf(message), failedAtOf(message)];
    const pattern = boundedPatternOf(message.failure.error, groups);
    const group = groups.get(pattern) ?? {
      pattern,
      title: error,
      count: 0,
      checksum: 0,
      firstAt: at,
      lastAt: at,
      rows: [],
    };
    groups.set(pattern, group);
    if (group.title !== error) group.title = pattern ?? 'Other errors';
    group.count++;
    group.checksum = addToChecksum(group.checksum, ref);
    group.lastAt = at;
    checksum = addToChecksum(checksum, ref);
    if (group.rows.length >= (listed < ROWS.inAll ? ROWS.perGroup : ROWS.atLeast)) return 'keep';
    listed++;
    group.rows.push(summaryOf(message, ref, position, letters.bodies));
    return group.rows.at(-1)!.then(() => 'keep' as const);
  };
  const sumUp = async (read: number, rowsEach: number) => ({
    total: letters.total,
    /** How many of the oldest it has read. */
    read,
    ofOtherQueues: read - position,
    checksum,
    /** How many have been parked again, by the id of their replay. */
    replays: Object.fromEntries(replays),
    groups: await Promise.all(
      [...groups.values()]
        .sort((a, b) => b.count - a.count)
        .map(async ({ rows, ...group }) => ({ ...group, messages: await Promise.all(rows.slice(0, rowsEach)) })),
    ),
  });
  const { problem, report } = await letters.sweep(note, {
    signal,
    maxBatch: READ_BATCH,
    onRead,
    onProgress: (read, total) => read < total && onProgress(() => sumUp(read, ROWS.whileReading)),
  });
  if (problem) throw new Error(problem);
  return sumUp(report.read, Infinity);
}

/** All of one message, as text of a bounded size, if it is still there. */
export async function showParked(letters: DeadLetters, ref: string, signal: AbortSignal) {
  let found: ReturnType<typeof detailsOf> | undefined;
  const note = (message: Parked) => {
    if (!found && fingerprintOf(message) === ref) found = detailsOf(message, ref, letters.bodies);
    return 'keep' as const;
  };
  const { problem } = await letters.sweep(note, { signal, hasEnough: () => !!found, maxBatch: READ_BATCH });
  if (problem && !found) throw new Error(problem);
  return found;
}

function failedAtOf({ failedAt }: Parked): string | null {
  return failedAt === undefined ? null : clip(failedAt, LINE_BYTES);
}

async function summaryOf(message: Parked, ref: string, position: number, bodies: Bodies) {
  const {
    wire,
    routingKey,
    failure: { error },
    attempts,
    matchedIn = null,
  } = message;
  const body = await bodyTextOf(message.message, { bodies, maxBytes: PREVIEW_BYTES * 8 });
  return {
    ref,
    position,
    messageId: wire.properties.messageId ?? null,
    routingKey: clip(routingKey, LINE_BYTES),
    error: clip(error, LINE_BYTES),
    failedAt: failedAtOf(message),
    matchedIn,
    attempts: attempts ?? null,
    bytes: wire.content.length,
    preview: body.kind !== 'binary' ? clip(body.text, PREVIEW_BYTES) : null,
  };
}

async function detailsOf(message: Parked, ref: string, bodies: Bodies) {
  const {
    exchange,
    routingKey,
    failure: { error, stack = null, causes },
    exported,
  } = message;
  const { 'x-exception-stacktrace': _stack, 'x-exception-cause': _causes, ...headers } = exported.headers;
  const fields = (table: object) =>
    Object.entries(table).flatMap(([name, value]) => (value === undefined ? [] : [{ name, value: asText(value) }]));
  return {
    ...(await summaryOf(message, ref, 0, bodies)),
    exchange,
    routingKey,
    error,
    stack,
    causes,
    properties: fields(exported.properties),
    headers: fields(headers),
    body: await bodyTextOf(message.message, { bodies, maxBytes: TEXT_BYTES, fetches: true }),
  };
}
