// Acting on exactly the parked messages that a person has picked.
import { createHash, randomUUID } from 'node:crypto';
import { messageOf, type Outgoing, type ParkedMessage, type Bodies } from '#internal';
import { UsageError } from '../usage-error.js';
import { bodyTextOf } from './body-text.js';
import { LOOK_BATCH } from './browse.js';
import type { DeadLetters, Selection } from './dead-letters.js';
import { fingerprintOf } from './fingerprint.js';
import { replayParked } from './replay.js';
import { Message } from 'leveret';

/** The record of an edit includes the old body only up to this size, since all headers must fit in one frame. */
const RECORDED_BYTES = 8 * 1024;

export interface Action {
  readonly kind: 'replay' | 'delete';
  /** Fingerprints. One that is given twice stands for two identical messages. */
  readonly refs: readonly string[];
  /** How far into the queue they are at most. */
  readonly scan: number;
  /** For a replay of one message: the text that replaces its body. */
  readonly body?: string;
  /** Whether to replay although the queue's limits are not known. */
  readonly force?: boolean;
}

export async function actOnParked(
  open: (selection: Pick<Selection, 'pick' | 'force'>) => Promise<DeadLetters>,
  action: Action,
) {
  const { kind, refs, scan, body, force } = action;
  const left = new Map<string, number>();
  for (const ref of refs) left.set(ref, (left.get(ref) ?? 0) + 1);
  let refusal: string | undefined;
  const pick = (message: ParkedMessage) => {
    const ref = fingerprintOf(message);
    if (!left.get(ref)) return false;
    left.set(ref, left.get(ref)! - 1);
    return body === undefined || !(refusal = whyUnfit(body, message));
  };
  const letters = await open({ pick, force });
  const options = {
    signal: new AbortController().signal,
    scan,
    limit: refs.length,
    removes: true,

    maxBatch: LOOK_BATCH,
  };
  const edit =
    body === undefined
      ? undefined
      : (copy: Outgoing, original: ParkedMessage) => edited(copy, original, body, letters.bodies);
  const { removed, report, problem } = await (kind === 'delete'
    ? letters.sweep(() => 'remove', options)
    : replayParked(letters, { ...options, dryRun: false, isSelection: true, edit }));
  if (refusal) throw new UsageError(refusal);
  return {
    asked: refs.length,
    done: removed,
    notFound: problem ? 0 : refs.length - report.matched,
    problem: problem ?? null,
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
