import { quote } from '#internal';
import { count } from '../plural.js';
import type { QueueFacts } from './queue-facts.js';

interface Load {
  /** How many are in the queue now. */
  readonly ready: number;
  readonly parked: number;
  readonly limit: number | undefined;
}

/** Why a replay could destroy messages, if it could: by default a full queue confirms a copy and drops its oldest. */
export function overflowRisk(queue: string, facts: QueueFacts, { ready, parked, limit }: Load): string | undefined {
  const overflows = facts.valuesOf('overflow');
  const refuses = overflows.length > 0 && overflows.every((each) => String(each).startsWith('reject-publish'));
  if (parked === 0 || refuses || facts.valuesOf('dead-letter-exchange').length > 0) return undefined;
  const lowest = (setting: string) => Math.min(...facts.valuesOf(setting).filter((each) => typeof each === 'number'));
  const [length, bytes] = [lowest('max-length'), lowest('max-length-bytes')];
  const drops = (most: string) => `${quote(queue)} holds ${most} at most, and drops its oldest for good to take more.`;
  const room = length - ready;
  if (Math.min(parked, limit ?? Infinity) > room) {
    const advice =
      room > 0 ? `There is room for ${room}: give --limit ${room} or less.` : 'Let it drain, and give --limit.';
    return `${drops(count(length, 'message'))} ${advice}`;
  }
  // The broker does not say how many bytes are free, so the user must judge.
  if (bytes < Infinity && limit === undefined) return `${drops(count(bytes, 'byte'))} Give a --limit that fits.`;
  return undefined;
}
