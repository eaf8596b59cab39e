import { randomUUID } from 'node:crypto';
import { ReaderKeys, ReaderNames } from '../../plans/helper-names';
import type { WireMessage } from '../../../message/wire';
import { UnroutableError } from '../../../publishing/publish-error';
import type { Publisher } from '../../../publishing/publisher';
import { SECOND } from '../../../support/duration';
import { ConnectionError } from '../../../support/errors';
import { backoff, sleep } from '../../../support/waiting';
import type { Position } from './position';
import { type ChannelLender, offsetOf, scan } from './probe';

const TIME_TO_REPLICATE = 10 * SECOND;

/** A saved position. If the last one says `isReading`, its reader has not stopped in an orderly way. */
export interface PositionRecord {
  readonly position: Position;
  readonly isReading: boolean;
}

/** The position of the reader with this queue, as far as this node has it. It changes nothing. */
export async function keptPosition(lender: ChannelLender, queue: string): Promise<Position | undefined> {
  return (await latestIn(lender, ReaderNames.position(queue))).record?.position;
}

/** Nearly always the last chunk has one, which spares reading the many before it. */
async function latestIn(lender: ChannelLender, log: string) {
  const latest = { record: undefined as PositionRecord | undefined, next: 0 };
  for (const from of ['last', 'first'] as const) {
    await scan(lender, log, from, (record) => {
      latest.record = recordIn(record) ?? latest.record;
      latest.next = offsetOf(record) + 1;
    });
    if (latest.record) break;
  }
  return latest;
}

/** A named reader's saved positions. The last one counts: if a former reader saves late, that only repeats messages. */
export class PositionLog {
  readonly #name: string;
  readonly #publisher: Pick<Publisher, 'publish'>;
  readonly #restore: () => Promise<void>;

  /** `restore` declares the reader's helpers again. */
  constructor(queue: string, publisher: Pick<Publisher, 'publish'>, restore: () => Promise<void>) {
    this.#name = ReaderNames.position(queue);
    this.#publisher = publisher;
    this.#restore = restore;
  }

  /** Reads up to a marker of its own. Otherwise a lagging replica shows no position, and messages could be skipped. */
  async load(lender: ChannelLender, signal: AbortSignal): Promise<PositionRecord | undefined> {
    const marker = randomUUID();
    // First too, since a write can make retention remove what is there.
    let { record: last, next } = await latestIn(lender, this.#name);
    let isComplete = false;
    const readOn = () =>
      scan(lender, this.#name, next, (record) => {
        last = recordIn(record) ?? last;
        next = offsetOf(record) + 1;
        isComplete ||= record.properties.messageId === marker;
      });
    await this.#append(Buffer.alloc(0), marker, signal);
    const end = performance.now() + TIME_TO_REPLICATE;
    for (let tries = 0; performance.now() < end; tries++) {
      await readOn();
      if (isComplete) return last;
      if (!(await sleep(backoff(tries, SECOND), signal))) break;
    }
    throw new ConnectionError("This node's replica of the reader's positions is behind.");
  }

  async save(position: Position, signal: AbortSignal, isReading = true): Promise<void> {
    const append = () =>
      this.#append(Buffer.from(JSON.stringify({ ...position, ...(isReading && { isReading }) })), undefined, signal);
    try {
      await append();
    } catch (error) {
      if (!(error instanceof UnroutableError)) throw error;
      // The log was deleted. At a stop no later save follows, and with no position the next reader would skip messages.
      await this.#restore();
      await append();
    }
  }

  #append(body: Buffer, messageId: string | undefined, signal: AbortSignal): Promise<void> {
    const properties = { messageId, deliveryMode: 2, mandatory: true };
    const record = { exchange: this.#name, routingKey: ReaderKeys.position, body, properties };
    return this.#publisher.publish(record, Infinity, signal);
  }
}

/** Nothing for a marker, or for whatever else someone has sent there. */
function recordIn({ content }: WireMessage): PositionRecord | undefined {
  try {
    const { isReading, ...position } = JSON.parse(content.toString()) as Position & { isReading?: unknown };
    const offsets = [position.offset, position.landmark?.offset ?? 0];
    return offsets.every((offset) => Number.isSafeInteger(offset) && offset >= -1)
      ? { position, isReading: isReading === true }
      : undefined;
  } catch {
    return undefined;
  }
}
