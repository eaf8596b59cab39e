import type { Found } from './venue.js';

/** The body of a message, or those of its members if it is a producer batch. */
export function bodiesIn({ body, headers }: Found): Buffer[] {
  if (!headers.springBatchFormat) return [body];
  const bodies: Buffer[] = [];
  for (let at = 0; at < body.length; at += 4 + bodies.at(-1)!.length)
    bodies.push(body.subarray(at + 4, at + 4 + body.readUInt32BE(at)));
  return bodies;
}
