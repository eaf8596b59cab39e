import { isUtf8 } from 'node:buffer';

type Table = Record<string, unknown>;

/** Holds bytes that begin with the frame that a message's properties came in, if they have headers. */
const PROPERTIES_FRAME = Symbol('the properties frame');

interface Received {
  headers?: Table;
  [PROPERTIES_FRAME]?: Buffer;
}

/** A copy leaves out a header that is nested more deeply. */
export const MAX_COPIED_DEPTH = 100;
/** After the frame's own head, the class, the weight and the size of the body. */
const FLAGS_AT = 19;
const [CONTENT_TYPE, CONTENT_ENCODING] = [0x8000, 0x4000];

/** By AMQP's tag: amqplib's name for the type, its size, and how it is read. */
const NUMBERS: Record<string, readonly [string, number, (bytes: Buffer, at: number) => unknown]> = {
  b: ['int8', 1, (bytes, at) => bytes.readInt8(at)],
  B: ['uint8', 1, (bytes, at) => bytes.readUInt8(at)],
  s: ['int16', 2, (bytes, at) => bytes.readInt16BE(at)],
  u: ['uint16', 2, (bytes, at) => bytes.readUInt16BE(at)],
  I: ['int32', 4, (bytes, at) => bytes.readInt32BE(at)],
  i: ['uint32', 4, (bytes, at) => bytes.readUInt32BE(at)],
  l: ['long', 8, (bytes, at) => bytes.readBigInt64BE(at)],
  L: ['long', 8, (bytes, at) => bytes.readBigInt64BE(at)],
  f: ['float', 4, (bytes, at) => bytes.readFloatBE(at)],
  d: ['double', 8, (bytes, at) => bytes.readDoubleBE(at)],
  T: ['timestamp', 8, (bytes, at) => bytes.readBigUInt64BE(at)],
  D: ['decimal', 5, (bytes, at) => ({ places: bytes[at], digits: bytes.readUInt32BE(at + 1) })],
};

/**
 * These headers of a received message, in the form that amqplib writes back as the same bytes. What it reads is not
 * enough: it rounds 64-bit integers, and forgets the type of each number, which matters to a reader in Java. A header
 * that is not the received one stays as it is.
 */
export function exactly(headers: Readonly<Table>, received: Received): Table {
  const frame = received[PROPERTIES_FRAME];
  if (!frame || Object.values(headers).every(isReadExactly)) return { ...headers };
  const exact = new FieldReader(frame).headers();
  const isReceived = (name: string) => Object.hasOwn(exact, name) && Object.is(headers[name], received.headers![name]);
  return Object.fromEntries(Object.keys(headers).map((name) => [name, isReceived(name) ? exact[name] : headers[name]]));
}

/** Bytes that are not UTF-8 are read as replacement characters. */
function isReadExactly(value: unknown): boolean {
  return typeof value === 'boolean' || (typeof value === 'string' && !value.includes('\uFFFD'));
}

/** Keeps the frame with the properties, and fixes the headers in which amqplib has rounded an integer. */
export function keepFrame(received: Received, frame: Buffer): void {
  received[PROPERTIES_FRAME] = frame;
  const headers = received.headers!;
  if (!mayBeRounded(headers, 0)) return;
  const rounded = Object.entries(headers).filter(([, value]) => mayBeRounded(value, 1));
  received.headers = { ...headers, ...exactly(Object.fromEntries(rounded), received) };
}

function mayBeRounded(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null || depth > MAX_COPIED_DEPTH || Buffer.isBuffer(value)) return false;
  for (const key in value) if (mayBeRounded((value as Table)[key], depth + 1)) return true;
  return false;
}

/** Reads a frame that amqplib has found to be well-formed. */
class FieldReader {
  readonly #bytes: Buffer;
  #at = FLAGS_AT + 2;

  constructor(frame: Buffer) {
    this.#bytes = frame;
  }

  headers(): Table {
    const flags = this.#bytes.readUInt16BE(FLAGS_AT);
    for (const flag of [CONTENT_TYPE, CONTENT_ENCODING]) if (flags & flag) this.#shortString();
    return this.#table(0);
  }

  #table(depth: number): Table {
    return Object.fromEntries(this.#items(depth, () => [this.#shortString(), this.#value(depth + 1)]));
  }

  #items<T>(depth: number, next: () => T): T[] {
    const end = this.#length() + this.#at;
    const items: T[] = [];
    while (this.#at < end && depth <= MAX_COPIED_DEPTH) items.push(next());
    this.#at = end;
    return items;
  }

  #value(depth: number): unknown {
    const tag = String.fromCharCode(this.#bytes[this.#at++]!);
    switch (tag) {
      case 'F': {
        const table = this.#table(depth);
        return Object.hasOwn(table, '!') ? { '!': 'table', value: table } : table;
      }
      case 'A':
        return this.#items(depth, () => this.#value(depth + 1));
      case 'S': {
        // amqplib writes a string from text alone, so one that is not UTF-8 can keep its bytes only as a byte array.
        const bytes = this.#take(this.#length());
        return isUtf8(bytes) ? bytes.toString() : bytes;
      }
      case 'x':
        return this.#take(this.#length());
      case 't':
        return this.#take(1)[0] !== 0;
      case 'V':
        return null;
      default: {
        const [type, size, read] = NUMBERS[tag]!;
        return { '!': type, value: read(this.#take(size), 0) };
      }
    }
  }

  #shortString(): string {
    return this.#take(this.#take(1)[0]!).toString();
  }

  #length(): number {
    return this.#take(4).readUInt32BE();
  }

  #take(size: number): Buffer {
    return this.#bytes.subarray(this.#at, (this.#at += size));
  }
}
