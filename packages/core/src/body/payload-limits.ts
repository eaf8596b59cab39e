import { ConversionError } from '../support/errors';
import { isDate, isMap, isSet } from '../support/kinds';

/** Limits on a received message. A message that exceeds a limit goes to the recoverer. */
export interface PayloadLimits {
  /** The maximum size of a body, in bytes. Default: 16 MiB. */
  readonly maxBodyBytes: number;
  /** The maximum size of a compressed body after decompression, in bytes. Default: 100 MiB. */
  readonly maxDecompressedBytes: number;
  /** The maximum size of a body in the store of `largeBodies`, in bytes. Default: 256 MiB. */
  readonly maxStoredBytes: number;
  /** The maximum nesting depth of objects and arrays. Default: 100. */
  readonly maxDepth: number;
}

export const DEFAULT_LIMITS: PayloadLimits = Object.freeze({
  maxBodyBytes: 16 * 1024 * 1024,
  maxDecompressedBytes: 100 * 1024 * 1024,
  maxStoredBytes: 256 * 1024 * 1024,
  maxDepth: 100,
});

export function checkBodySize(body: Buffer, maxBodyBytes: number, advice = 'Send less'): void {
  if (body.length <= maxBodyBytes) return;
  throw new ConversionError(
    `The body has ${body.length} bytes, and the limit is ${maxBodyBytes}. ${advice}, or raise limits.maxBodyBytes.`,
  );
}

export function tooDeep(maxDepth: number): ConversionError {
  return new ConversionError(
    `The payload is nested more than ${maxDepth} levels deep. Flatten it, or raise limits.maxDepth.`,
  );
}

/** Checks a decoded payload. A cycle counts as endless nesting. */
export function checkDepth(payload: unknown, maxDepth: number): void {
  const visit = (value: unknown, depth: number): void => {
    if (typeof value !== 'object' || value === null || isDate(value) || ArrayBuffer.isView(value)) return;
    if (depth > maxDepth) throw tooDeep(maxDepth);
    const members = isMap(value) || isSet(value) ? value.values() : Object.values(value);
    for (const member of members) visit(member, depth + 1);
  };
  visit(payload, 1);
}
