import { isDeepStrictEqual } from 'node:util';
import { BATCH_FORMAT, isBatch, joinBodies, LENGTH_BYTES, memberIdOf } from '../body/producer-batch';
import { HeaderNames } from '../message/header-names';
import type { Clock, Timer } from '../support/clock';
import { onAbort } from '../support/waiting';
import type { Outgoing, Patience } from './outgoing';
import type { Publisher } from './publisher';
import { SendBuffer } from './send-buffer';

const MAX_BATCH_BYTES = 256 * 1024;
/** By this key, a broker in memory finds the members of a batch, to list them as sent. */
const MEMBERS = Symbol.for('leveret.batch-members');

export interface BatchLimits {
  readonly size: number;
  /** In milliseconds. */
  readonly timeout: number;
}

/** Sends that wait for more to join them. The first sets the terms. */
class OpenBatch {
  readonly members: Outgoing[] = [];
  readonly limits: BatchLimits;
  readonly patience: Patience;
  readonly confirmed = new Promise<void>((resolve) => (this.follow = resolve));
  declare follow: (published: Promise<void>) => void;
  bodyBytes = 0;
  /** What its members hold of the send buffer. */
  reserved = 0;
  timer: Timer | undefined;
  unsubscribe: (() => void) | undefined;

  constructor(limits: BatchLimits, patience: Patience) {
    this.limits = limits;
    this.patience = patience;
  }

  takes({ properties }: Outgoing, limits: BatchLimits, { timeout, signal }: Patience): boolean {
    return (
      limits.size === this.limits.size &&
      limits.timeout === this.limits.timeout &&
      timeout === this.patience.timeout &&
      signal === this.patience.signal &&
      areAlike(properties, this.members[0]!.properties)
    );
  }
}

/** Combines sends into producer batches. Each exchange and key has at most one open batch, so it keeps its order. */
export class Batcher {
  readonly #publisher: Publisher;
  readonly #buffer: SendBuffer;
  readonly #clock: Clock;
  readonly #maxBytes: number;
  readonly #open = new Map<string, OpenBatch>();

  constructor(publisher: Publisher, buffer: SendBuffer, clock: Clock, maxBodyBytes: number) {
    this.#maxBytes = Math.min(MAX_BATCH_BYTES, maxBodyBytes);
    this.#publisher = publisher;
    this.#buffer = buffer;
    this.#clock = clock;
  }

  /**
   * Like the publisher's `publish`. With `limits`, the message may become a member of a batch, and its `messageId` is then
   * replaced by the member's.
   */
  publish(outgoing: Outgoing, patience: Patience, limits: BatchLimits | undefined): Promise<void> {
    if (limits && canJoin(outgoing, this.#maxBytes) && !patience.signal?.aborted)
      return this.#join(outgoing, patience, limits);
    if (this.#open.size > 0) this.#send(routeOf(outgoing));
    return this.#publisher.publish(outgoing, patience.deadline, patience.signal);
  }

  /** Sends every open batch. */
  flush(): void {
    for (const route of this.#open.keys()) this.#send(route);
  }

  #join(outgoing: Outgoing, patience: Patience, limits: BatchLimits): Promise<void> {
    const { body, properties } = outgoing;
    // The body is held twice: by the caller's message, and in the batch.
    const bytes = SendBuffer.sizeOf(body, properties.headers) + body.length;
    const full = this.#buffer.reserve(bytes);
    if (full) throw full;
    const route = routeOf(outgoing);
    let batch = this.#open.get(route);
    const fits = batch && batch.bodyBytes + LENGTH_BYTES + body.length <= this.#maxBytes;
    if (!fits || !batch?.takes(outgoing, limits, patience)) batch = this.#begin(route, limits, patience);
    batch.reserved += bytes;
    batch.bodyBytes += LENGTH_BYTES + body.length;
    if (batch.members.push(outgoing) === limits.size) this.#send(route);
    return batch.confirmed;
  }

  #begin(route: string, limits: BatchLimits, patience: Patience): OpenBatch {
    this.#send(route);
    const batch = new OpenBatch(limits, patience);
    const send = () => this.#send(route);
    // The broker keeps at least half of the time that the send has left.
    const wait = Math.min(limits.timeout, Math.max(0, patience.deadline - this.#clock.now()) / 2);
    batch.timer = this.#clock.after(wait, send);
    batch.unsubscribe = patience.signal && onAbort(patience.signal, send);
    this.#open.set(route, batch);
    const release = () => this.#buffer.release(batch.reserved, batch.members.length);
    void this.#publisher.expect(batch.confirmed.then(release, release));
    return batch;
  }

  #send(route: string): void {
    const batch = this.#open.get(route);
    if (!batch) return;
    const { members, patience } = batch;
    this.#open.delete(route);
    batch.timer!.cancel();
    batch.unsubscribe?.();
    const outgoing = members.length === 1 ? members[0]! : combine(members);
    batch.follow(this.#publisher.publishReserved(outgoing, patience.deadline, patience.signal));
  }
}

/** The name of an exchange has no line break. */
function routeOf({ exchange, routingKey }: Outgoing): string {
  return `${exchange}\n${routingKey}`;
}

/** A consumer takes any other content encoding for that of the whole batch. */
function canJoin(outgoing: Outgoing, maxBytes: number): boolean {
  const { contentEncoding = 'UTF-8' } = outgoing.properties;
  return contentEncoding === 'UTF-8' && outgoing.body.length <= maxBytes / 2 && !isBatch(outgoing);
}

function areAlike(one: Outgoing['properties'], other: Outgoing['properties']): boolean {
  let name: keyof typeof one;
  for (name in one) if (one[name] !== other[name] && name !== 'messageId' && name !== 'headers') return false;
  return hasHeadersOf(one, other) && hasHeadersOf(other, one);
}

function hasHeadersOf({ headers: own = {} }: Outgoing['properties'], { headers }: Outgoing['properties']): boolean {
  for (const name in headers) {
    const isSame = own[name] === headers[name] || name === 'traceparent' || name === 'tracestate';
    if (!isSame && !isDeepStrictEqual(own[name], headers[name])) return false;
  }
  return true;
}

function combine(members: readonly Outgoing[]): Outgoing {
  const first = members[0]!;
  const headers = { ...first.properties.headers, [HeaderNames.springBatchFormat]: BATCH_FORMAT };
  const properties = { ...first.properties, headers, [MEMBERS]: members };
  for (const [index, member] of members.entries())
    member.properties.messageId = memberIdOf(properties.messageId!, index);
  return { ...first, properties, body: joinBodies(members.map(({ body }) => body)) };
}
