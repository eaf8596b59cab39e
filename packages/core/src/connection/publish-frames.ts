import type { WireProperties } from '../message/wire';

const [METHOD, HEADER, BODY, END] = [1, 2, 3, 206];
const [BASIC, PUBLISH] = [60, 40];
/** No broker may ask for frames under 4096 bytes. Six short strings and the fixed fields leave this much for the headers. */
const MAX_HEADERS = 2500;
const SHORT_TEXT = 64;

/** For the method frame and the header frame. */
const head = Buffer.allocUnsafeSlow(2 * 4096);
let at = 0;

/**
 * The bytes that amqplib would send for a message, in one pooled Buffer where it allocates four. The body must fit one
 * frame. It returns nothing for the rarer properties, or for long or nested headers.
 */
export function publishFrames(
  channel: number,
  exchange: string,
  routingKey: string,
  body: Buffer,
  properties: WireProperties & { mandatory?: boolean },
): Buffer | undefined {
  const { headers, deliveryMode, priority } = properties;
  if (properties.timestamp !== undefined || properties.type !== undefined) return undefined;
  if (properties.userId !== undefined || properties.appId !== undefined) return undefined;
  at = 0;
  const method = beginFrame(METHOD, channel);
  int16(BASIC);
  int16(PUBLISH);
  int16(0);
  shortString(exchange);
  shortString(routingKey);
  head[at++] = properties.mandatory ? 1 : 0;
  endFrame(method);

  const header = beginFrame(HEADER, channel);
  int16(BASIC);
  int16(0);
  int32(0);
  int32(body.length);
  const flagsAt = at;
  at += 2;
  let flags = optional(properties.contentType, 0x8000) | optional(properties.contentEncoding, 0x4000);
  if (headers && !table(headers)) return undefined;
  if (deliveryMode !== undefined) head[at++] = deliveryMode;
  if (priority !== undefined) head[at++] = priority;
  flags |= (headers ? 0x2000 : 0) | (deliveryMode === undefined ? 0 : 0x1000) | (priority === undefined ? 0 : 0x0800);
  flags |= optional(properties.correlationId, 0x0400) | optional(properties.replyTo, 0x0200);
  flags |= optional(properties.expiration, 0x0100) | optional(properties.messageId, 0x0080);
  head.writeUInt16BE(flags, flagsAt);
  endFrame(header);

  if (body.length > 0) head.writeUInt32BE(body.length, beginFrame(BODY, channel));
  const frames = Buffer.allocUnsafe(at + body.length + Math.sign(body.length));
  head.copy(frames, 0, 0, at);
  frames.set(body, at);
  frames[frames.length - 1] = END;
  return frames;
}

/** Returns the place of its size. */
function beginFrame(type: number, channel: number): number {
  head[at++] = type;
  int16(channel);
  return (at += 4) - 4;
}

function endFrame(sizeAt: number): void {
  fillInSize(sizeAt);
  head[at++] = END;
}

function fillInSize(sizeAt: number): void {
  head.writeUInt32BE(at - sizeAt - 4, sizeAt);
}

function table(headers: Record<string, unknown>): boolean {
  const start = (at += 4);
  for (const name in headers) {
    const value = headers[name];
    if (value === undefined) continue;
    const size =
      typeof value !== 'string' ? 8 : value.length > SHORT_TEXT ? Buffer.byteLength(value) : 3 * value.length;
    if (at - start + 3 * name.length + size + 6 > MAX_HEADERS) return false;
    shortString(name);
    if (typeof value === 'string') {
      head[at++] = 83; // S
      const sizeAt = (at += 4) - 4;
      text(value);
      fillInSize(sizeAt);
    } else if (typeof value === 'number' && value === (value & 127) && !Object.is(value, -0)) {
      // A count of attempts.
      head[at++] = 98; // b
      head[at++] = value;
    } else if (Number.isSafeInteger(value) && (value as number) >= 2 ** 31) {
      // A request's deadline.
      head[at++] = 108; // l
      int32(Math.floor((value as number) / 2 ** 32));
      int32((value as number) % 2 ** 32);
    } else return false;
  }
  fillInSize(start - 4);
  return true;
}

function optional(value: string | undefined, flag: number): number {
  if (value === undefined) return 0;
  shortString(value);
  return flag;
}

function shortString(value: string): void {
  const sizeAt = at++;
  if (value.length <= 255) text(value);
  const size = Math.max(value.length, at - sizeAt - 1);
  if (size > 255) throw new TypeError('a name or a property has over 255 bytes');
  head[sizeAt] = size;
}

/** For short ASCII, a loop is quicker than the call into Node. */
function text(value: string): void {
  if (value.length > SHORT_TEXT) return void (at += head.write(value, at));
  for (let index = 0; index < value.length; index++) {
    const code = value.charCodeAt(index);
    if (code > 127) return void (at += head.write(value, at));
    head[at + index] = code;
  }
  at += value.length;
}

function int16(value: number): void {
  at = head.writeUInt16BE(value, at);
}

function int32(value: number): void {
  at = head.writeUInt32BE(value, at);
}
