// Why a rebuild must not begin, as far as read-only checks can tell.
import { quote } from '#internal';
import type { ListedQueue } from '../management.js';
import { count } from '../plural.js';
import { hasDeadLetters, isLimited, type Limits, limitsOf } from '../policies/queue-limits.js';
import { describeBinding, toWireBinding } from '../topology/listing.js';
import { bytesIn } from './bytes-in.js';
import type { RebuildSite } from './rebuild-site.js';
import type { Target } from './steps.js';

export const STOP_THEM = 'Stop every process that declares the queue, reads it, or sends straight to it.';

export async function obstaclesTo(
  site: RebuildSite,
  target: Target,
): Promise<{ messages: number; obstacles: string[] }> {
  const { stage, queue, holding } = site;
  const impossible = whyImpossible(site);
  const sources = [stage === 'empty' ? queue : undefined, holding].filter((each) => each !== undefined);
  if (impossible) return { messages: sum(sources.map((each) => each.messages_ready ?? 0)), obstacles: [impossible] };

  const counts = await Promise.all(sources.map((each) => countsOf(each, target)));
  const messages = sum(counts.map(({ ready }) => ready));
  const obstacles = counts
    .filter(({ consumers }) => consumers > 0)
    .map(({ name, consumers }) => `${quote(name)} has ${count(consumers, 'consumer')}. ${STOP_THEM}`);
  if (stage === 'empty') obstacles.push(...straightFeeders(site), ...unreadableBindings(site));
  // Once the new queue is there, what fits is moved, and its consumers can make room for the rest.
  if (stage === 'empty' || stage === 'create') obstacles.push(...(await misfits(site, sources, messages, target)));
  return { messages, obstacles };
}

/** `old` is missing once the old queue is deleted. */
export async function limitsAt(
  site: RebuildSite,
  { management }: Target,
): Promise<{ old?: Limits; queue: Limits; holding: Limits }> {
  const policies = await management.policies();
  const holding = site.holdingDeclaration();
  return {
    old: site.stage === 'empty' ? limitsOf(site.queue!, site.queue!.type, policies) : undefined,
    queue:
      site.stage === 'fill'
        ? limitsOf(site.queue!, site.queue!.type, policies)
        : limitsOf(site.wanted, site.wantedType, policies),
    holding: limitsOf(holding, String(holding.arguments['x-queue-type']), policies),
  };
}

export function whyImpossible({ queue, wanted, wantedType, names }: RebuildSite): string | undefined {
  const name = quote(wanted.name);
  if (queue?.type === 'stream' || wantedType === 'stream')
    return `${name} cannot be rebuilt to or from a stream. Declare the new one under another name.`;
  if (queue?.exclusive)
    return `${name} is exclusive to another connection, and is deleted when that connection closes.`;
  if (queue?.auto_delete)
    return `${name} is auto-delete, so reading it would delete it with its messages. Let its consumers empty it and stop.`;
  if (Object.values(names).some((each) => Buffer.byteLength(each) > 255))
    return `The name ${name} leaves no room for those of the rebuild's helpers within 255 bytes.`;
  return undefined;
}

/** The listing's counts lag for a quorum queue, and it has no consumers. */
async function countsOf({ name }: ListedQueue, { session }: Target) {
  return { name, ready: 0, consumers: 0, ...(await session.queueInfo(name)) };
}

/** What they dead-letter goes through the default exchange. */
function straightFeeders({ listing, wanted }: RebuildSite): string[] {
  return listing.queue
    .filter(
      ({ arguments: table }) =>
        table['x-dead-letter-exchange'] === '' && table['x-dead-letter-routing-key'] === wanted.name,
    )
    .filter((each) => each.messages_ready !== 0 || each.messages_unacknowledged !== 0)
    .map(
      ({ name }) =>
        `${quote(name)} dead-letters straight to ${quote(wanted.name)}, and is not seen to be empty. Wait until it is.`,
    );
}

/** The management API shows arguments as JSON, with placeholders for values that JSON cannot hold. */
function unreadableBindings({ bindings }: RebuildSite): string[] {
  const isInexact = (value: unknown): boolean => {
    if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
    if (typeof value === 'string') return value === 'undefined' || value.startsWith('Not UTF-8, base64 is: ');
    return typeof value === 'object' && value !== null && Object.values(value).some(isInexact);
  };
  return bindings
    .filter((each) => isInexact(each.arguments))
    .map(
      (each) =>
        `The ${describeBinding(toWireBinding(each))} has an argument that the management API does not show exactly, so it cannot be carried over.`,
    );
}

async function misfits(
  site: RebuildSite,
  sources: readonly ListedQueue[],
  messages: number,
  target: Target,
): Promise<string[]> {
  const limits = await limitsAt(site, target);
  const [name, holding] = [quote(site.wanted.name), quote(site.names.holding)];
  const needsBytes = Math.min(limits.queue.bytes, limits.holding.bytes) < Infinity;
  const bytes = needsBytes ? sum(await Promise.all(sources.map((each) => bytesIn(each.name, target)))) : 0;
  const tooMuch = ({ length, bytes: most }: Limits) =>
    messages > length
      ? `${count(length, 'message')}, and there are ${messages}`
      : bytes > most && `${count(most, 'byte')}, and its messages have ${bytes}`;
  const exempt = 'Give it a policy of its own, with a higher priority.';
  return [
    tooMuch(limits.queue) &&
      `The messages would not fit: the new ${name} holds at most ${tooMuch(limits.queue)}. Let it drain first, or raise the limit.`,
    tooMuch(limits.holding) && `A policy limits the holding queue ${holding} to ${tooMuch(limits.holding)}. ${exempt}`,
    isLimited(limits.holding) &&
      limits.holding.dropsHead &&
      `A policy makes the holding queue ${holding} drop its oldest messages when it is full. ${exempt}`,
    limits.holding.deliveries === 0 &&
      `A policy gives the holding queue ${holding} a delivery limit of 0, so a failed move would drop messages. ${exempt}`,
    messages > 0 &&
      limits.old?.deliveries === 0 &&
      !hasDeadLetters(limits.old) &&
      `${name} has a delivery limit of 0, so a failed move would drop messages. Let it drain first.`,
    limits.holding.expires < Infinity &&
      `A policy sets expires on the holding queue ${holding}, which could delete it with the messages. ${exempt}`,
    limits.holding.ttl < limits.queue.ttl &&
      `A policy sets message-ttl on the holding queue ${holding}, where messages would expire too soon. ${exempt}`,
  ].filter((each) => each !== false);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
