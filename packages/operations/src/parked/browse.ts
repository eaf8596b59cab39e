// Reading parked messages for a person who then picks some. It removes none, and keeps their order.
import { bigintsAsText, clip, type ParkedMessage } from '#internal';
import { bodyTextOf } from './body-text.js';
import type { DeadLetters } from './dead-letters.js';
import { patternOf } from './error-tally.js';
import { fingerprintOf } from './fingerprint.js';

/** A read ends after this many bytes, counting what it has inflated. */
const LOOK_BYTES = 64 * 1024 * 1024;
/** So that a run of large messages after small ones is noticed soon. */
export const LOOK_BATCH = 250;
const [LINE_BYTES, PREVIEW_BYTES, TEXT_BYTES] = [300, 120, 256 * 1024];

/** Reads up to `scan` messages, and sums up those that hold `search`, in any case and any field. */
export async function browseParked(letters: DeadLetters, { scan, search = '' }: { scan: number; search?: string }) {
  const needle = search.toLowerCase();
  const groups = new Map<string, { pattern: string; messages: ReturnType<typeof summaryOf>[] }>();
  let [read, bytes] = [0, 0];
  const hasEnough = () => read >= scan || bytes >= LOOK_BYTES;
  const note = (message: ParkedMessage): 'keep' => {
    if (hasEnough()) return 'keep';
    read++;
    const texts = needle ? searchedTexts(message) : [];
    bytes += Math.max(message.wire.content.length, texts[0]?.length ?? 0) + headerBytes(message);
    if (needle && !texts.some((text) => text.toLowerCase().includes(needle))) return 'keep';
    const pattern = patternOf(message.error);
    if (!groups.has(pattern)) groups.set(pattern, { pattern, messages: [] });
    groups.get(pattern)!.messages.push(summaryOf(message, read));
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
  const note = (message: ParkedMessage) => {
    if (!found && fingerprintOf(message) === ref) found = detailsOf(message);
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

function summaryOf(message: ParkedMessage, position: number) {
  const { wire, routingKey, error, failedAt, attempts } = message;
  const body = bodyTextOf(wire, wire.properties.contentEncoding ? PREVIEW_BYTES * 8 : PREVIEW_BYTES);
  return {
    ref: fingerprintOf(message),
    position,
    messageId: wire.properties.messageId ?? null,
    routingKey: clip(routingKey, LINE_BYTES),
    error: clip(error, LINE_BYTES),
    failedAt: failedAt === undefined ? null : clip(failedAt, LINE_BYTES),
    attempts: attempts ?? null,
    bytes: wire.content.length,
    preview: body.kind === 'text' ? clip(body.text, PREVIEW_BYTES) : null,
  };
}

function detailsOf(message: ParkedMessage) {
  const { exchange, routingKey, error, exported, wire } = message;
  const { 'x-exception-stacktrace': stack, 'x-exception-cause': causes, ...headers } = exported.headers;
  const fields = (table: object) =>
    Object.entries(table).flatMap(([name, value]) => (value === undefined ? [] : [{ name, value: asText(value) }]));
  return {
    ...summaryOf(message, 0),
    exchange,
    routingKey,
    error,
    stack: stack === undefined ? null : asText(stack),
    causes: causes === undefined ? [] : asText(causes).split('\n'),
    properties: fields(exported.properties),
    headers: fields(headers),
    body: bodyTextOf(wire, TEXT_BYTES),
  };
}

/** The body first. */
function searchedTexts({ wire, exchange, routingKey, error }: ParkedMessage): string[] {
  const { headers = {}, messageId = '', correlationId = '' } = wire.properties;
  const values = Object.values(headers).map(asText);
  return [bodyTextOf(wire, TEXT_BYTES).text, exchange, routingKey, error, messageId, correlationId, ...values];
}

function headerBytes({ wire }: ParkedMessage): number {
  return Object.values(wire.properties.headers ?? {}).reduce<number>((total, value) => total + asText(value).length, 0);
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value, bigintsAsText);
}
