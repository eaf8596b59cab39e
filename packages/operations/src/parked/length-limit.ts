import { quote } from '#internal';
import { count } from '../plural.js';
import type { QueueFacts } from './queue-facts.js';

interface Load {
  /** How many are in the queue now. */
  readonly ready: number;
  readonly parked: number;
  readonly limit: number | undefined;
  readonly isSelection?: boolean;
}

/** The limits over which a queue confirms a copy and permanently drops its oldest message, as a full one does by default. */
export function droppingLimits(facts: QueueFacts): { length: number; bytes: number } {
  const overflows = facts.valuesOf('overflow');
  const refuses = overflows.length > 0 && overflows.every((each) => String(each).startsWith('reject-publish'));
  if (refuses || facts.valuesOf('dead-letter-exchange').length > 0) return { length: Infinity, bytes: Infinity };
  const lowest = (setting: string) => Math.min(...facts.valuesOf(setting).filter((each) => typeof each === 'number'));
  return { length: lowest('max-length'), bytes: lowest('max-length-bytes') };
}

export function dropsOver(queue: string, most: number, unit: 'message' | 'byte'): string {
  return `${quote(queue)} holds ${count(most, unit)} at most, and permanently drops its oldest messages to make room.`;
}

/** Why a replay could destroy messages, if it could. */
export function overflowRisk(queue: string, facts: QueueFacts, load: Load): string | undefined {
  const { ready, parked, limit, isSelection } = load;
  if (parked === 0) return undefined;
  const { length, bytes } = droppingLimits(facts);
  const room = length - ready;
  if (Math.min(parked, limit ?? Infinity) > room) {
    const [fewer, later] = isSelection
      ? [`select ${room} or fewer`, '']
      : [`pass --limit ${room} or less`, ', then pass --limit'];
    const advice = room > 0 ? `There is room for ${room}: ${fewer}.` : `Let it drain${later}.`;
    return `${dropsOver(queue, length, 'message')} ${advice}`;
  }
  // The broker does not say how many bytes are free. So the user must judge, or else the queue must be empty.
  if (bytes === Infinity || (isSelection ? ready === 0 : limit !== undefined)) return undefined;
  return `${dropsOver(queue, bytes, 'byte')} ${isSelection ? 'Let it drain.' : 'Pass a --limit that fits.'}`;
}
