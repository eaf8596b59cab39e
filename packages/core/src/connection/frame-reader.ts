import type { WireMessage, WireProperties } from '../message/wire';
import { DeliveryDecoder, type DeliveryFields, malformed } from './delivery-decoder';

const [METHOD, HEADER, BODY, END] = [1, 2, 3, 206];
const BASIC_DELIVER = (60 << 16) | 60;
/** A frame's type, channel and size. */
const HEAD_BYTES = 7;
const NO_BYTES = Buffer.alloc(0);

export interface FrameTarget {
  /** The largest payload of a frame. 0 means no limit. */
  readonly maxFrameSize: number;
  deliver(channel: number, message: WireMessage): void;
  /** Takes each frame that is no part of a delivery. */
  accept(frame: Buffer): void;
  /** For a content header frame with headers of the rarer types. */
  decodeProperties(frame: Buffer): WireProperties;
}

interface Incoming {
  readonly fields: DeliveryFields;
  properties: WireProperties | undefined;
  missingBytes: number;
  /** Only for a body in several frames. */
  parts: Buffer[] | undefined;
}

/**
 * Splits what comes from the socket into frames, and puts deliveries together. Only a frame that straddles two chunks is
 * copied. It throws for a malformed or oversized frame, and is of no use after that.
 */
export class FrameReader {
  readonly #target: FrameTarget;
  readonly #decoder = new DeliveryDecoder();
  /** By channel, since the frames of different channels may alternate. */
  readonly #incoming: (Incoming | undefined)[] = [];
  /** Room for an unfinished frame, or only for its head while that is unfinished. */
  #partial: Buffer | undefined;
  #filled = 0;

  constructor(target: FrameTarget) {
    this.#target = target;
  }

  read(chunk: Buffer): void {
    let at = this.#partial ? this.#complete(chunk) : 0;
    while (at < chunk.length) {
      const size = chunk.length - at < HEAD_BYTES ? HEAD_BYTES : this.#sizeOfFrame(chunk, at);
      if (size > chunk.length - at) {
        this.#partial = Buffer.allocUnsafe(size);
        this.#filled = chunk.copy(this.#partial, 0, at);
        return;
      }
      this.#take(chunk, at, at + size - 1);
      at += size;
    }
  }

  /** Returns how much of the chunk it has used. */
  #complete(chunk: Buffer): number {
    let used = 0;
    for (let partial; (partial = this.#partial);) {
      const copied = chunk.copy(partial, this.#filled, used);
      used += copied;
      if ((this.#filled += copied) < partial.length) break;
      this.#partial = partial.length === HEAD_BYTES ? Buffer.allocUnsafe(this.#sizeOfFrame(partial, 0)) : undefined;
      if (this.#partial) partial.copy(this.#partial);
      else this.#take(partial, 0, partial.length - 1);
    }
    return used;
  }

  #sizeOfFrame(bytes: Buffer, start: number): number {
    const size = bytes.readUInt32BE(start + 3);
    const { maxFrameSize } = this.#target;
    if (maxFrameSize > 0 && size > maxFrameSize)
      throw new Error(`the broker sent a frame of ${size} bytes, and the limit is ${maxFrameSize}`);
    return HEAD_BYTES + size + 1;
  }

  /** `end` is the place of the frame's last byte. */
  #take(bytes: Buffer, start: number, end: number): void {
    if (bytes[end] !== END) throw malformed('it lacks its end marker');
    const type = bytes[start];
    const channel = (bytes[start + 1]! << 8) | bytes[start + 2]!;
    const incoming = this.#incoming[channel];
    if (incoming) {
      if (type !== (incoming.properties ? BODY : HEADER)) throw malformed('it interrupts a delivery');
      const content =
        type === BODY
          ? addBody(incoming, bytes.subarray(start + HEAD_BYTES, end))
          : this.#addHeader(incoming, bytes, start, end);
      if (!content) return;
      this.#incoming[channel] = undefined;
      this.#target.deliver(channel, { fields: incoming.fields, properties: incoming.properties!, content });
    } else if (
      type === METHOD &&
      end - start >= HEAD_BYTES + 4 &&
      bytes.readInt32BE(start + HEAD_BYTES) === BASIC_DELIVER
    ) {
      const fields = this.#decoder.fields(bytes, start, end);
      this.#incoming[channel] = { fields, properties: undefined, missingBytes: 0, parts: undefined };
    } else this.#target.accept(bytes.subarray(start, end + 1));
  }

  /** Returns the body if there is none to wait for. */
  #addHeader(incoming: Incoming, bytes: Buffer, start: number, end: number): Buffer | undefined {
    incoming.missingBytes = this.#decoder.bodySize(bytes, start, end);
    incoming.properties =
      this.#decoder.properties(bytes, start, end) ?? this.#target.decodeProperties(bytes.subarray(start, end + 1));
    return incoming.missingBytes === 0 ? NO_BYTES : undefined;
  }
}

/** Returns the body once it is whole. */
function addBody(incoming: Incoming, part: Buffer): Buffer | undefined {
  incoming.missingBytes -= part.length;
  if (incoming.missingBytes < 0) throw malformed('a body is longer than its header says');
  if (incoming.missingBytes === 0 && !incoming.parts) return part;
  (incoming.parts ??= []).push(part);
  return incoming.missingBytes === 0 ? Buffer.concat(incoming.parts) : undefined;
}
