import { PROPERTIES_FRAME } from '../message/exact-headers';
import type { WireMessage, WireProperties } from '../message/wire';

export type DeliveryFields = WireMessage['fields'] & { readonly consumerTag: string };

/** From the start of a frame: past its head; past a method's id; and past a content's class, weight and size. */
const [CLASS_AT, ARGUMENTS_AT, FLAGS_AT] = [7, 11, 19];
const BASIC = 60;
const [STRING, BOOLEAN, INT8, INT16, INT32, INT64] = Buffer.from('StbsIl');
const REMEMBERED_NAMES = 16;

export function malformed(what: string): Error {
  return new Error(`the broker sent a malformed frame: ${what}`);
}

/**
 * Decodes the first two frames of a delivery where they lie, into what amqplib would make of them. Making a string is the
 * costly part, and most are the same as in the message before, so those are compared and used again.
 */
export class DeliveryDecoder {
  #bytes: Buffer = Buffer.alloc(0);
  #at = 0;
  #end = 0;
  #fields: DeliveryFields = { consumerTag: '', deliveryTag: 0, redelivered: false, exchange: '', routingKey: '' };
  #properties: WireProperties = {};
  readonly #headerNames: string[] = [];

  /** Of a `basic.deliver` frame. `end` is the place of its last byte, the end marker. */
  fields(bytes: Buffer, start: number, end: number): DeliveryFields {
    this.#open(bytes, start + ARGUMENTS_AT, end);
    const last = this.#fields;
    return (this.#fields = {
      consumerTag: this.#shortString(last.consumerTag),
      deliveryTag: this.#uint64(),
      redelivered: (this.#byte() & 1) === 1,
      exchange: this.#shortString(last.exchange),
      routingKey: this.#shortString(last.routingKey),
    });
  }

  /** Of a content header frame. */
  bodySize(bytes: Buffer, start: number, end: number): number {
    this.#open(bytes, start + CLASS_AT, end);
    if (bytes.readUInt16BE(this.#skip(4)) !== BASIC) throw malformed('its content is of an unknown class');
    const size = this.#uint64();
    if (size > Number.MAX_SAFE_INTEGER) throw malformed('no body can be as long as its header says');
    return size;
  }

  /** Of a content header frame. It returns nothing if a header is of a rarer type, which is then left to amqplib. */
  properties(bytes: Buffer, start: number, end: number): WireProperties | undefined {
    this.#open(bytes, start + FLAGS_AT, end);
    const flags = (this.#byte() << 8) | this.#byte();
    const last = this.#properties;
    const contentType = flags & 0x8000 ? this.#shortString(last.contentType) : undefined;
    const contentEncoding = flags & 0x4000 ? this.#shortString(last.contentEncoding) : undefined;
    const tableAt = this.#at;
    const headers = flags & 0x2000 ? this.#table() : undefined;
    if (headers === null) return undefined;
    // An empty table is its four bytes of length.
    const frame = this.#at - tableAt > 4 ? bytes.subarray(start, end) : undefined;
    const properties = {
      contentType,
      contentEncoding,
      headers,
      deliveryMode: flags & 0x1000 ? this.#byte() : undefined,
      priority: flags & 0x0800 ? this.#byte() : undefined,
      correlationId: flags & 0x0400 ? this.#shortString() : undefined,
      replyTo: flags & 0x0200 ? this.#shortString(last.replyTo) : undefined,
      expiration: flags & 0x0100 ? this.#shortString(last.expiration) : undefined,
      messageId: flags & 0x0080 ? this.#shortString() : undefined,
      timestamp: flags & 0x0040 ? this.#uint64() : undefined,
      type: flags & 0x0020 ? this.#shortString(last.type) : undefined,
      userId: flags & 0x0010 ? this.#shortString(last.userId) : undefined,
      appId: flags & 0x0008 ? this.#shortString(last.appId) : undefined,
      clusterId: flags & 0x0004 ? this.#shortString() : undefined,
      [PROPERTIES_FRAME]: frame,
    };
    return (this.#properties = properties);
  }

  #table(): Record<string, unknown> | null {
    const size = this.#bytes.readUInt32BE(this.#skip(4));
    const frameEnd = this.#end;
    if (size > frameEnd - this.#at) throw malformed('its headers run past its end');
    const table: Record<string, unknown> = {};
    this.#end = this.#at + size;
    for (let index = 0; this.#at < this.#end; index++) {
      const name = this.#shortString(this.#headerNames[index]);
      if (index < REMEMBERED_NAMES) this.#headerNames[index] = name;
      const value = this.#value();
      if (value === undefined || name === '__proto__') return null;
      table[name] = value;
    }
    this.#end = frameEnd;
    return table;
  }

  #value(): string | number | boolean | undefined {
    const bytes = this.#bytes;
    switch (this.#byte()) {
      case STRING:
        return bytes.toString(undefined, this.#skip(bytes.readUInt32BE(this.#skip(4))), this.#at);
      case BOOLEAN:
        return this.#byte() !== 0;
      case INT8:
        return bytes.readInt8(this.#skip(1));
      case INT16:
        return bytes.readInt16BE(this.#skip(2));
      case INT32:
        return bytes.readInt32BE(this.#skip(4));
      case INT64: {
        const at = this.#skip(8);
        const value = bytes.readInt32BE(at) * 2 ** 32 + bytes.readUInt32BE(at + 4);
        return Number.isSafeInteger(value) ? value : undefined;
      }
      default:
        return undefined;
    }
  }

  #shortString(likely?: string): string {
    const bytes = this.#bytes;
    const size = this.#byte();
    const start = this.#skip(size);
    if (likely?.length === size) {
      let same = 0;
      while (same < size && bytes[start + same]! < 128 && bytes[start + same] === likely.charCodeAt(same)) same++;
      if (same === size) return likely;
    }
    return bytes.toString(undefined, start, start + size);
  }

  #uint64(): number {
    const at = this.#skip(8);
    return this.#bytes.readUInt32BE(at) * 2 ** 32 + this.#bytes.readUInt32BE(at + 4);
  }

  #byte(): number {
    return this.#bytes[this.#skip(1)]!;
  }

  /** Returns the place of the bytes that it has moved past. */
  #skip(size: number): number {
    const at = this.#at;
    if (size > this.#end - at) throw malformed('a field runs past its end');
    this.#at = at + size;
    return at;
  }

  #open(bytes: Buffer, at: number, end: number): void {
    this.#bytes = bytes;
    this.#at = at;
    this.#end = end;
  }
}
