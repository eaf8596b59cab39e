import { type Consumer, hasRoom, Queue } from './queue.js';
import { notModelled, Refusal } from './refusal.js';
import { type StoredMessage, withHeaders } from './stored-message.js';

const DEFAULT_SEGMENT_BYTES = 500_000_000;
/** About what the log adds to each body. */
const OVERHEAD_BYTES = 100;
const SECONDS_IN: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, D: 86_400, M: 2_592_000, Y: 31_536_000 };

/** A log that every consumer reads by itself. Each message is a chunk of its own. */
export class Stream extends Queue {
  readonly type = 'stream';
  readonly #log: { readonly message: StoredMessage; readonly date: number }[] = [];
  readonly #segments = [{ length: 0, bytes: 0 }];
  readonly #positions = new WeakMap<Consumer, number>();
  #firstOffset = 0;

  get length(): number {
    return this.#log.length;
  }

  override get consumerCount(): number {
    return 0;
  }

  get messages(): StoredMessage[] {
    return this.#log.map(({ message }) => message);
  }

  enqueue(message: StoredMessage): boolean {
    this.#log.push({
      message: withHeaders(asLogged(message), { 'x-stream-offset': this.#end }),
      date: this.host.clock.date(),
    });
    const segment = this.#segments.at(-1)!;
    segment.length++;
    segment.bytes += message.body.length + OVERHEAD_BYTES;
    this.flow();
    if (segment.bytes >= (this.setting('stream-max-segment-size-bytes') ?? DEFAULT_SEGMENT_BYTES)) this.#rollOver();
    return true;
  }

  override addConsumer(consumer: Consumer): void {
    if (consumer.prefetch === 0)
      throw new Refusal('PRECONDITION_FAILED', `consumer prefetch count is not set for stream ${this.subject}`);
    if (consumer.noAck)
      throw new Refusal('NOT_IMPLEMENTED', `automatic acknowledgement not supported by stream ${this.subject}`);
    if ('x-stream-filter' in consumer.arguments) throw notModelled('filters on a stream');
    this.#positions.set(consumer, this.#offsetFor(consumer.arguments['x-stream-offset'] ?? 'next'));
    super.addConsumer(consumer);
  }

  flow(): void {
    for (const consumer of this.consumers) {
      let offset = Math.max(this.#firstOffset, this.#positions.get(consumer)!);
      for (; offset < this.#end && hasRoom(consumer); offset++)
        consumer.deliver({
          message: this.#log[offset - this.#firstOffset]!.message,
          isRedelivered: false,
          settle() {},
        });
      this.#positions.set(consumer, offset);
    }
  }

  get(): never {
    throw this.#unsupported('basic.get');
  }

  purge(): never {
    throw this.#unsupported('queue.purge');
  }

  get #end(): number {
    return this.#firstOffset + this.#log.length;
  }

  #offsetFor(from: unknown): number {
    if (typeof from === 'number') return from;
    if (from === 'first') return 0;
    if (from === 'last' || from === 'next') return this.#end - (from === 'last' ? 1 : 0);
    const since =
      typeof from === 'string' ? this.host.clock.date() - millisIn(from) : (from as { value: number }).value * 1000;
    const index = this.#log.findIndex(({ date }) => date >= since);
    return index < 0 ? this.#end : this.#firstOffset + index;
  }

  /** Retention removes whole segments, and only when a new one begins. */
  #rollOver(): void {
    const segments = this.#segments;
    const age = this.setting<string>('max-age');
    const oldest = age ? this.host.clock.date() - millisIn(age) : 0;
    const isTooLarge = () =>
      segments.reduce((sum, { bytes }) => sum + bytes, 0) > (this.setting('max-length-bytes') ?? Infinity);
    while (segments.length > 1 && (isTooLarge() || this.#log[segments[0]!.length - 1]!.date < oldest))
      this.#firstOffset += this.#log.splice(0, segments.shift()!.length).length;
    segments.push({ length: 0, bytes: 0 });
  }

  #unsupported(what: string): Refusal {
    return new Refusal('NOT_IMPLEMENTED', `${what} not supported by stream queues ${this.subject}`);
  }
}

/** A stream stores messages in the format of AMQP 1.0, where only a header that starts with `x-` can be a list or a table. */
function asLogged(message: StoredMessage): StoredMessage {
  const { headers = {}, deliveryMode } = message.properties;
  const isSimple = (value: unknown) =>
    typeof value !== 'object' || value === null || Buffer.isBuffer(value) || ('!' in value && value['!'] !== 'table');
  const kept = Object.entries(headers).filter(([name, value]) => /^(x-|CC$)/.test(name) || isSimple(value));
  const properties = {
    ...message.properties,
    headers: Object.fromEntries(kept),
    deliveryMode: deliveryMode === 2 ? 2 : 1,
  };
  return { ...message, properties };
}

function millisIn(age: string): number {
  return Number.parseInt(age) * SECONDS_IN[age.at(-1)!]! * 1000;
}
