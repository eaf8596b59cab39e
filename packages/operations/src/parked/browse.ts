// Reading parked messages for a person who then picks some. It removes none, and keeps their order.
import { bigintsAsText, clip, type ParkedMessage, type Bodies } from '#internal';
import { bodyTextOf } from './body-text.js';
import { type DeadLetters, type Parked } from './dead-letters.js';
import { patternOf } from './error-tally.js';
import { fingerprintOf } from './fingerprint.js';

/** A read ends after this many bytes, counting what it has inflated. */
const LOOK_BYTES = 64 * 1024 * 1024;
/** So that a run of large messages after small ones is noticed soon. */
export const LOOK_BATCH = 250;
const [LINE_BYTES, PREVIEW_BYTES, TEXT_BYTES] = [300, 120, 256 * 1024];

/** What Leveret, the broker and tracing write. Their line numbers, times and ids would match almost any number. */
const BOOKKEEPING =
  /^(x-(exception-|original-|leveret-|failed-at$|(first-|last-)?death|(delivery|acquired)-count$|stream-offset$)|retry-count$|trace(parent|state)$)/;

type Listed = Awaited<ReturnType<typeof summaryOf>> & { matchedIn: string | null };

/** Reads up to `scan` messages, and sums up those that hold `search`, in any case. */
export async function browseParked(letters: DeadLetters, { scan, search = '' }: { scan: number; search?: string }) {
  const needle = search.toLowerCase();
  const groups = new Map<string, { pattern: string; messages: Listed[] }>();
  let [read, bytes] = [0, 0];
  const hasEnough = () => read >= scan || bytes >= LOOK_BYTES;
  const { bodies } = letters;
  const note = async (message: Parked): Promise<'keep'> => {
    if (hasEnough()) return 'keep';
    const position = ++read;
    bytes += message.wire.content.length + headerBytes(message);
    const texts = needle ? await searchedTexts(message, bodies) : [];
    const matchedIn = texts.find(([, text]) => text.toLowerCase().includes(needle))?.[0] ?? null;
    bytes += Math.max(0, (texts[0]?.[1].length ?? 0) - message.wire.content.length);
    if (needle && !matchedIn) return 'keep';
    const summary = await summaryOf(message, position, bodies);
    const pattern = patternOf(message.failure.error);
    if (!groups.has(pattern)) groups.set(pattern, { pattern, messages: [] });
    groups.get(pattern)!.messages.push({ ...summary, matchedIn });
    return 'keep';
  };
  const signal = new AbortController().signal;
  const { problem, report } = await letters.sweep(note, {
    signal,
    scan,
    hasEnough,

    maxBatch: LOOK_BATCH,
  });
  if (problem) throw new Error(problem);
  return {
    total: letters.total,
    /** How many of the oldest it has read. */
    read: Math.min(report.read, read + report.ofOtherQueues),
    isCutByBytes: bytes >= LOOK_BYTES,
    ofOtherQueues: report.ofOtherQueues,
    groups: [...groups.values()].sort((a, b) => b.messages.length - a.messages.length),
  };
}

/** All of one message, as text of a bounded size, if it is still among the first `scan`. */
export async function showParked(letters: DeadLetters, ref: string, scan: number) {
  let found: ReturnType<typeof detailsOf> | undefined;
  const note = (message: Parked) => {
    if (!found && fingerprintOf(message) === ref) found = detailsOf(message, letters.bodies);
    return 'keep' as const;
  };
  const signal = new AbortController().signal;
  const { problem } = await letters.sweep(note, {
    signal,
    scan,
    hasEnough: () => !!found,

    maxBatch: LOOK_BATCH,
  });
  if (problem && !found) throw new Error(problem);
  return found;
}

async function summaryOf(message: Parked, position: number, bodies: Bodies) {
  const {
    wire,
    routingKey,
    failure: { error },
    failedAt,
    attempts,
  } = message;
  const body = await bodyTextOf(message.message, { bodies, maxBytes: PREVIEW_BYTES * 8 });
  return {
    ref: fingerprintOf(message),
    position,
    messageId: wire.properties.messageId ?? null,
    routingKey: clip(routingKey, LINE_BYTES),
    error: clip(error, LINE_BYTES),
    failedAt: failedAt === undefined ? null : clip(failedAt, LINE_BYTES),
    attempts: attempts ?? null,
    bytes: wire.content.length,
    preview: body.kind !== 'binary' ? clip(body.text, PREVIEW_BYTES) : null,
  };
}

async function detailsOf(message: Parked, bodies: Bodies) {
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
    ...(await summaryOf(message, 0, bodies)),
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

/** By the field's name, and the body first. */
async function searchedTexts(
  { wire, message, exchange, routingKey, failure }: Parked,
  bodies: Bodies,
): Promise<[string, string][]> {
  const { headers = {}, messageId = '', correlationId = '' } = wire.properties;
  const body = await bodyTextOf(message, { bodies, maxBytes: TEXT_BYTES });
  return [
    ['body', body.kind === 'sealed' ? '' : body.text],
    ['error', [failure.error, ...failure.causes].join('\n')],
    ['message id', messageId],
    ['correlation id', correlationId],
    ['exchange', exchange],
    ['routing key', routingKey],
    ...Object.entries(headers)
      .filter(([name]) => !BOOKKEEPING.test(name))
      .map(([name, value]): [string, string] => [`header ${name}`, asText(value)]),
  ];
}

function headerBytes({ wire }: ParkedMessage): number {
  return Object.values(wire.properties.headers ?? {}).reduce<number>((total, value) => total + asText(value).length, 0);
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value, bigintsAsText);
}
