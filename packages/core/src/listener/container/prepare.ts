import { isForbidden } from '../../connection/broker-error';
import { RetryNames } from '../../delay/retry-queues';
import { formatDuration } from '../../support/duration';
import { TopologyError } from '../../support/errors';
import { messageOf, quote } from '../../support/text';
import { exists, mayWrite } from '../../topology/lookups';
import type { ListenerSettings } from '../options/listener-settings';
import type { QueuePlan } from '../plans/queue-plan';
import { expectPartitions } from '../sources/partitions/layout';
import type { ListenerContext } from './listener-context';

/** The name by which permissions know the exchange `''`. */
const DEFAULT_EXCHANGE = 'amq.default';

export interface Preparation {
  readonly settings: ListenerSettings;
  readonly context: Pick<ListenerContext, 'topology' | 'logger'>;
  readonly signal: AbortSignal | undefined;
  /** A missing permission fails the application's start, which stops a deploy. Later it is a warning. */
  readonly isFirstStart: boolean;
}

/** Makes sure of a listener's queues and their helpers, and consumes nothing. */
export async function prepare(plans: readonly QueuePlan[], preparation: Preparation): Promise<void> {
  const { settings, context, signal } = preparation;
  await Promise.all([...plans.map((plan) => expectQueue(plan, preparation)), expectSendTo(preparation)]);
  await Promise.all(
    plans.map((plan) => context.topology.withLink((link) => expectPartitions(link, plan, settings.owner), signal)),
  );
  for (const plan of plans) warnOfDeliveryLimit(plan, preparation);
  const helpers = plans.flatMap((plan) => plan.atStart);
  await context.topology.add(
    {
      exchanges: helpers.flatMap((each) => each.exchanges ?? []),
      queues: helpers.flatMap((each) => each.queues ?? []),
      bindings: helpers.flatMap((each) => each.bindings ?? []),
    },
    signal,
  );
  await Promise.all(
    plans.map((plan) =>
      Promise.all([expectToRetry(plan, preparation), expectToPark(plan, preparation)]).catch((error: unknown) => {
        if (preparation.isFirstStart || !(error instanceof MissingPermission)) throw error;
        context.logger.warn(error.message, { event: 'listener.warning', listenerId: settings.id, error });
      }),
    ),
  );
}

/** Order allows no copy, which would start the count again. */
function warnOfDeliveryLimit(plan: QueuePlan, { settings, context }: Preparation): void {
  const { link } = context.topology;
  const mayBeQuorum = !plan.declaration || plan.declaration.arguments['x-queue-type'] === 'quorum';
  if (!settings.circuitBreaker || !mayBeQuorum || !plan.keepsOrder || !plan.deliveryLimit.isNear) return;
  if (!link || link.isAtLeast('4.3')) return;
  context.logger.warn(
    `${settings.owner}: during an outage it must requeue the messages of ${quote(plan.name)} every ` +
      `${formatDuration(plan.longestHold)} or so, and before RabbitMQ 4.3 that counts toward their delivery limit. After ` +
      'many hours it would have to move them to the back of the queue, out of order. ' +
      (plan.declaration
        ? "Declare the queue with arguments: { 'x-delivery-limit': 1000000 }."
        : "Declare the queue in this application, so that Leveret knows its type and its 'x-delivery-limit'."),
    { event: 'listener.warning', listenerId: settings.id, queue: plan.name },
  );
}

class MissingPermission extends TopologyError {
  override readonly name = 'TopologyError';
}

async function expectQueue(
  { name, declaration }: QueuePlan,
  { settings, context, signal }: Preparation,
): Promise<void> {
  if (declaration || (await context.topology.withLink((link) => exists(link, 'queue', name), signal))) return;
  throw new TopologyError(
    `${settings.owner} listens to the queue ${quote(name)}, which does not exist. Declare it with ` +
      '@Queue or the queues option, or define it in the listener: queue: { name }.',
  );
}

/** Found at the first reply instead, a wrong name would have each message handled again and again, and then parked. */
async function expectSendTo({ settings: { handlers, owner }, context, signal }: Preparation): Promise<void> {
  for (const name of new Set(handlers.flatMap(({ sendTo }) => sendTo?.exchange || []))) {
    if (await context.topology.withLink((link) => exists(link, 'exchange', name), signal)) continue;
    throw new TopologyError(
      `${owner} has @SendTo for the exchange ${quote(name)}, which does not exist. Declare it with @Exchange; ` +
        "for a queue, write @SendTo('', queue).",
    );
  }
}

/** The way back is bound now: retries of another process may be waiting, and the queue may have been made anew. */
async function expectToRetry(plan: QueuePlan, preparation: Preparation): Promise<void> {
  const { settings, context, signal } = preparation;
  const { name, brokerWaits, isTemporary } = plan;
  if (brokerWaits.length === 0 || isTemporary) return;
  const refuse = (detail: string, cause?: unknown) =>
    new MissingPermission(
      `${settings.owner} could not retry a message of ${quote(name)}. ${detail} Retries need all three permissions on ` +
        `the names that start with ${quote(RetryNames.entry(name))}, and write on the queue; retry.mode "local" needs none.`,
      { cause },
    );
  const isDeclaring = context.topology.mode !== 'check';
  if (isDeclaring) {
    await context.topology.add(plan.wayBack, signal).catch((error: unknown) => {
      throw isForbidden(error) ? refuse(messageOf((error as Error).cause).replace(/\.?$/, '.'), error) : error;
    });
  }
  const written = [
    RetryNames.entry(name),
    ...(isDeclaring ? [RetryNames.exit(name), RetryNames.waiting(name, brokerWaits[0]!)] : []),
  ];
  for (const each of written)
    if (!(await canWrite(each, plan, preparation))) throw refuse(`The user may not write to ${quote(each)}.`);
}

async function expectToPark(plan: QueuePlan, preparation: Preparation): Promise<void> {
  const { settings, context } = preparation;
  if (!plan.parks || (await canWrite(DEFAULT_EXCHANGE, plan, preparation))) return;
  const name = plan.parkingName;
  await context.topology.add(plan.parkingEntry, preparation.signal).catch((cause: unknown) => {
    if (!(cause instanceof TopologyError)) throw cause;
    throw new MissingPermission(
      `${settings.owner} could not park a message in ${quote(name)}. Grant the user write on ${DEFAULT_EXCHANGE}, or all ` +
        `three permissions on ${quote(name)}, so that Leveret can declare an exchange of that name.`,
      { cause },
    );
  });
}

function canWrite(exchange: string, plan: QueuePlan, { context, signal }: Preparation): Promise<boolean> {
  return context.topology.withLink((link) => mayWrite(link, exchange, plan.name), signal);
}
