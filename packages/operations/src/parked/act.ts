// Acting on exactly the parked messages that a person has picked.
import { createHash, randomUUID } from 'node:crypto';
import { messageOf, type Outgoing, type ParkedMessage, type Bodies } from '#internal';
import { ALARM } from '../attention.js';
import { UsageError } from '../usage-error.js';
import { bodyTextOf } from './body-text.js';
import { READ_BATCH, REPLAY_HEADER } from './browse.js';
import { type Choice, confirmMatches, type OpenParked, selectionOf } from './choice.js';
import type { Parked, SweepOptions } from './dead-letters.js';
import { replayParked } from './replay.js';
import { Message } from 'leveret';

/** The record of an edit includes the old body only up to this size, since all headers must fit in one frame. */
const RECORDED_BYTES = 8 * 1024;

export interface Action {
  readonly kind: 'replay' | 'delete';
  /** Replayed messages carry it, so that those which are parked again can be counted. */
  readonly id: string;
  readonly choice: Choice;
  /** For a replay of one message: the text that replaces its body. */
  readonly body?: string | undefined;
  /** How many a replay sends in a second at most. */
  readonly rate?: number | undefined;
  /** Whether to replay although the queue's limits are not known. */
  readonly force?: boolean | undefined;
}

export async function actOnParked(
  open: OpenParked,
  action: Action,
  watch: Pick<SweepOptions, 'signal' | 'onProgress'>,
) {
  const { kind, id, choice, body, rate, force } = action;
  let selection = selectionOf(choice);
  let refusal: string | undefined;
  const pick = (message: Parked) =>
    selection.pick(message) && (body === undefined || !(refusal = whyUnfit(body, message)));
  const letters = await open({ search: selection.search, pick, force });
  // The broker would take the first copy only later, when its original is parked again.
  if (kind === 'replay' && (await letters.management?.hasAlarm())) throw new Error(`Nothing was replayed. ${ALARM}`);
  // A filter could also match a message that was parked later, and which nobody has seen.
  if (kind === 'delete' && 'count' in choice) selection = selectionOf(await confirmMatches(letters, choice, watch));
  const { limit } = selection;
  const options = { ...watch, limit, removes: true, maxBatch: READ_BATCH };
  const edit = (copy: Outgoing, original: ParkedMessage) => {
    copy.properties.headers![REPLAY_HEADER] = id;
    return body === undefined ? copy : edited(copy, original, body, letters.bodies);
  };
  const { removed, report, problem, isInterrupted } = await (kind === 'delete'
    ? letters.sweep(() => 'remove', options)
    : replayParked(letters, { ...options, dryRun: false, isSelection: true, rate, edit }));
  if (refusal) throw new UsageError(refusal);
  const ending = problem ?? (isInterrupted && removed < limit ? 'It was cancelled.' : null);
  return {
    asked: limit,
    done: removed,
    notFound: ending ? 0 : limit - report.matched,
    problem: ending,
    /** The broker may not have got the last acks. */
    isUncertain: !letters.session.isOpen,
  };
}

function whyUnfit(body: string, { wire }: ParkedMessage): string | undefined {
  if (!/^application\/([\w.-]+\+)?json\b/i.test(wire.properties.contentType ?? '')) return undefined;
  try {
    JSON.parse(body);
    return undefined;
  } catch (error) {
    return `The new body is not JSON, but the message has a JSON content type: ${messageOf(error)}. Nothing was replayed.`;
  }
}

/** It is a new message, with an id of its own: an inbox must not take it for the old one. */
async function edited(
  copy: Outgoing,
  { wire, message }: ParkedMessage,
  body: string,
  bodies: Bodies,
): Promise<Outgoing> {
  const old = await bodyTextOf(message, { bodies, maxBytes: RECORDED_BYTES, fetches: true });
  if (old.kind !== 'text')
    throw new UsageError(`Only a body that is text can be edited. ${old.kind === 'sealed' ? old.text : ''}`.trim());
  const { springAutoDecompress: _compressed, ...headers } = copy.properties.headers!;
  const record = {
    at: new Date().toISOString(),
    sha256: createHash('sha256').update(wire.content).digest('hex'),
    ...(wire.properties.messageId !== undefined && { messageId: wire.properties.messageId }),
    ...(!old.isCut && !old.isEncrypted && { body: old.text }),
  };
  const contentType = copy.properties.contentType?.replace(/;\s*charset=[^;]*/i, '; charset=utf-8');
  const plain = new Message(Buffer.from(body), { contentType, headers: message.properties.headers });
  const sealed = await bodies.seal(plain, bodies.keyOf(await bodies.open(message)) ?? false);
  const properties = {
    ...copy.properties,
    messageId: randomUUID(),
    contentType,
    contentEncoding: sealed.properties.contentEncoding,
    headers: { ...headers, 'x-leveret-edited-from': record },
  };
  return { ...copy, body: sealed.body, properties };
}
