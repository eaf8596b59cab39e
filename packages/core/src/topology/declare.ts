import { randomUUID } from 'node:crypto';
import { BrokerError, isForbidden, isRefusal } from '../connection/broker-error';
import type { Channel } from '../connection/channel';
import type { Link } from '../connection/link';
import { ConnectionError, TopologyError } from '../support/errors';
import { messageOf, quote } from '../support/text';
import {
  type BindingDeclaration,
  type Declarations,
  DELAYED_EXCHANGE_TYPE,
  type ExchangeDeclaration,
  isStream,
  type QueueDeclaration,
} from './declarations';
import { exists, isMissing, type Kind, missingExchanges } from './lookups';
import { isSameAge } from './max-age';

const MAX_ROUNDS = 3;
const HOW_TO_REBUILD = 'To change the queue and keep its messages, run "leveret plan" and "leveret apply".';
const HOW_TO_CHANGE_A_STREAM =
  'Change the declaration, or use another name: a stream cannot be rebuilt. A policy can change its max-age and max-length-bytes.';

export interface DeclareOptions {
  /** Names what is under way. */
  readonly unanswered?: Set<string>;
  /** The exchanges that are known to have been deleted. */
  readonly deleted?: Iterable<string>;
}

/**
 * Makes the broker match the declarations, as far as it can. It removes only retired bindings. Throws a TopologyError with all that
 * the broker refused, or a ConnectionError if the link was lost. It starts again if a helper is deleted meanwhile.
 */
export async function declare(link: Link, declarations: Declarations, options: DeclareOptions = {}): Promise<void> {
  const { unanswered = new Set<string>() } = options;
  const deleted = new Set(options.deleted);
  const exchanges = helperNames(declarations.exchanges);
  const queues = helperNames(declarations.queues);
  for (let round = 1; ; round++) {
    const errors = await declareOnce(link, declarations, { unanswered, deleted });
    const isFinal = (error: unknown) => error instanceof ConnectionError || isForbidden(error);
    if (round === MAX_ROUNDS || errors.some(isFinal)) return throwAll(errors);
    const isNamed = (kind: Kind) => (name: string) => errors.some((error) => saysMissing(error, kind, name));
    // The broker can accept a binding while it deletes one of its ends, so success proves nothing.
    const gone = [...exchanges.filter(isNamed('exchange')), ...(await missingExchanges(link, exchanges))];
    if (gone.length === 0 && !queues.some(isNamed('queue'))) return throwAll(errors);
    for (const name of gone) deleted.add(name);
  }
}

function helperNames(declarations: readonly (ExchangeDeclaration | QueueDeclaration)[] = []): string[] {
  return declarations.filter(({ definition, mode }) => !definition && mode !== 'check').map(({ name }) => name);
}

/** Whether the error, or one that caused it, is the broker's answer that there is no such queue or exchange. */
export function saysMissing(error: unknown, kind: Kind, name: string): boolean {
  if (isMissing(error)) return error.message.includes(`no ${kind} '${name}'`);
  return error instanceof Error && saysMissing(error.cause, kind, name);
}

/** Returns the errors. */
async function declareOnce(
  link: Link,
  declarations: Declarations,
  { unanswered, deleted }: { unanswered: Set<string>; deleted: ReadonlySet<string> },
): Promise<unknown[]> {
  const { exchanges = [], queues = [], bindings = [] } = declarations;
  const toRenew = helperNames(exchanges.filter(({ name, type }) => type === 'fanout' && deleted.has(name)));
  const errors: unknown[] = [];
  const steps = new Map<string, Promise<unknown>>();
  const begin = (subject: string, step: Promise<void>) => {
    unanswered.add(subject);
    const done = step.catch((error: unknown) => errors.push(error)).then(() => unanswered.delete(subject));
    steps.set(subject, Promise.all([steps.get(subject), done]));
    return done;
  };
  // A refusal of these can close the whole connection, and every call in flight would take the blame: of an unknown
  // type on 3.10, and of a transient queue on 4.3.
  for (const exchange of exchanges.filter(isFromPlugin)) {
    await begin(subjectOf('exchange', exchange.name), declareExchange(link, exchange));
    if (errors.length > 0 && !link.isOpen) throw errors.at(-1);
  }
  for (const queue of queues.filter(isTransient)) {
    await begin(subjectOf('queue', queue.name), declareQueue(link, queue));
    if (errors.length > 0 && !link.isOpen) throw errors.at(-1);
  }
  for (const exchange of exchanges.filter((each) => !isFromPlugin(each))) {
    void begin(subjectOf('exchange', exchange.name), declareExchange(link, exchange));
  }
  for (const queue of queues.filter((each) => !isTransient(each)))
    void begin(subjectOf('queue', queue.name), declareQueue(link, queue));
  const bound = new Map<BindingDeclaration, Promise<unknown> | undefined>();
  const beginBinding = (binding: BindingDeclaration): Promise<unknown> | undefined => {
    if (bound.has(binding)) return bound.get(binding);
    // Noted first, so that a circle of exchanges has an end.
    bound.set(binding, undefined);
    const subject = `binding ${bound.size}`;
    // A binding waits for its own two ends only, since another queue's node may be down. But waiting messages are let
    // into an exchange only once all its ways out are there: with half of them, they could be dropped.
    const ends = [subjectOf('exchange', binding.source), subjectOf(binding.target, binding.destination)];
    const isHelperEntry = !binding.definition && binding.target === 'exchange';
    const waysOut = isHelperEntry ? bindings.filter(({ source }) => source === binding.destination) : [];
    const ready = Promise.all([
      ...ends.flatMap((end) => steps.get(end) ?? []),
      ...waysOut.flatMap((each) => beginBinding(each) ?? []),
    ]);
    bound.set(
      binding,
      begin(
        subject,
        ready.then(() => (toRenew.includes(binding.source) ? renew : bind)(link, binding)),
      ),
    );
    return bound.get(binding);
  };
  for (const binding of bindings) void beginBinding(binding);
  await Promise.all(steps.values());
  // Last, so that a queue whose key is renamed is never without both bindings.
  const retired = errors.length === 0 ? (declarations.retired ?? []) : [];
  await Promise.all(retired.map((binding, index) => begin(`retired binding ${index + 1}`, retire(link, binding))));
  return errors;
}

/** The broker takes no notice of a binding that is not there. */
export async function retire(link: Link, binding: BindingDeclaration): Promise<void> {
  const { source, target, destination, owner, mode } = binding;
  if (mode === 'check') return;
  try {
    await link.borrow((channel) => channel.unbind(binding));
  } catch (cause) {
    if (isMissing(cause)) return;
    const action = `${owner} retires the binding of the ${target} ${quote(destination)} to the exchange ${quote(source)}`;
    throw explainRefusal(cause, `${action}, and the broker refuses`);
  }
}

function subjectOf(kind: Kind, name: string): string {
  return `the ${kind} ${quote(name)}`;
}

/** Throws one error that tells of all. A lost connection explains the rest, so it stands alone. */
export function throwAll(errors: readonly unknown[]): void {
  if (errors.length === 0) return;
  const messages = [...new Set(errors.map(messageOf))];
  const alone =
    errors.find((error) => error instanceof ConnectionError) ?? (messages.length === 1 ? errors[0] : undefined);
  const list = messages.map((message) => `\n  - ${message}`).join('');
  throw alone ?? new TopologyError(`The broker does not match the configuration:${list}`, { cause: errors[0] });
}

/** The TopologyError for a refusal of `action`. Any other error is returned as it is. */
export function explainRefusal(error: unknown, action: string): unknown {
  if (error instanceof ConnectionError || error instanceof TopologyError) return error;
  const advice =
    error instanceof BrokerError && /access to .* refused for user/s.test(error.message)
      ? ' Grant the user that permission, or create the topology in advance and use declare: false.'
      : isRefusal(error, 'locked')
        ? ' It is exclusive to another connection. Use another name, or none.'
        : '';
  return new TopologyError(`${action}: ${messageOf(error)}.${advice}`, { cause: error });
}

function isFromPlugin(exchange: ExchangeDeclaration): boolean {
  return exchange.type.startsWith('x-');
}

function isTransient({ durable, exclusive }: QueueDeclaration): boolean {
  return !durable && !exclusive;
}

function declareExchange(link: Link, exchange: ExchangeDeclaration): Promise<void> {
  return ensure(link, 'exchange', exchange, (channel) => channel.declareExchange(exchange));
}

async function declareQueue(link: Link, queue: QueueDeclaration): Promise<void> {
  const { preferredArguments: table } = queue;
  if (table) {
    try {
      return await ensure(link, 'queue', queue, (channel) => channel.declareQueue({ ...queue, arguments: table }));
    } catch (error) {
      if (!isRefusal((error as Error).cause, 'preconditionFailed')) throw error;
    }
  }
  try {
    await ensure(link, 'queue', queue, (channel) => channel.declareQueue(queue));
  } catch (error) {
    const age = /inequivalent arg 'x-max-age' .* current is .*?'(\w+)'/s.exec(messageOf((error as Error).cause))?.[1];
    const ours = queue.arguments['x-max-age'];
    if (age === ours || !isSameAge(age, ours)) throw error;
    await declareQueue(link, { ...queue, arguments: { ...queue.arguments, 'x-max-age': age } });
  }
}

async function ensure(
  link: Link,
  kind: Kind,
  declaration: ExchangeDeclaration | QueueDeclaration,
  create: (channel: Channel) => Promise<unknown>,
): Promise<void> {
  const { name, owner, mode } = declaration;
  const subject = `${kind === 'queue' ? 'Queue' : 'Exchange'} ${quote(name)}`;
  try {
    if (mode !== 'declare' && (await exists(link, kind, name))) return;
    if (mode === 'check') {
      throw new TopologyError(
        `${subject} does not exist, and ${owner} needs it. Create it on the broker, or allow declare.`,
      );
    }
    await link.borrow(create);
  } catch (cause) {
    const text = cause instanceof BrokerError ? cause.message : '';
    const mismatch = /inequivalent arg '(.+?)' for .*: received (.+) but current is (.+)$/s.exec(text);
    if (mismatch) {
      // Someone else created it between our check and our declaration.
      if (mode === 'if-missing') return;
      const [, argument, wanted, current] = mismatch as unknown as [string, string, string, string];
      const setting = (value: string) =>
        value === 'none' ? `no ${argument}` : `${argument} ${/'(.*?)'/s.exec(value)?.[1] ?? value}`;
      const advice =
        'exclusive' in declaration && isStream(declaration)
          ? HOW_TO_CHANGE_A_STREAM
          : `Change the declaration, or delete the ${kind}${kind === 'queue' ? ` once it is empty. ${HOW_TO_REBUILD}` : '.'}`;
      throw new TopologyError(
        `${subject} exists with ${setting(current)}, but ${owner} declares ${setting(wanted)}. ${advice}`,
        { cause },
      );
    }
    if (text.includes('transient_nonexcl_queues')) {
      throw new TopologyError(
        `${subject} of ${owner} is neither durable nor exclusive, which RabbitMQ refuses from 4.3 on. Remove ` +
          '"durable: false". To have it deleted once it is unused, use autoDelete or expires.',
        { cause },
      );
    }
    if ('type' in declaration && /(unknown|invalid) exchange type/.test(text)) {
      const advice =
        declaration.type === DELAYED_EXCHANGE_TYPE
          ? 'The plugin rabbitmq_delayed_message_exchange is not enabled. Remove "delayed": the delay of a send needs no plugin.'
          : 'Enable the plugin that provides it.';
      throw new TopologyError(
        `${subject} of ${owner} has the type ${declaration.type}, which the broker does not know. ${advice}`,
        { cause },
      );
    }
    throw explainRefusal(cause, `${subject} of ${owner} cannot be ${mode === 'check' ? 'checked' : 'declared'}`);
  }
}

/**
 * RabbitMQ 4.2 keeps a binding that was made while its fanout exchange was being deleted. Once the exchange is back, that
 * binding is listed but routes nothing, and binding again changes nothing. So it is removed first. A fanout exchange
 * ignores keys, so a stand-in with another key keeps the route open meanwhile.
 */
async function renew(link: Link, binding: BindingDeclaration): Promise<void> {
  const standIn = { ...binding, key: randomUUID() };
  await bind(link, standIn);
  await link.borrow((channel) => channel.unbind(binding));
  await bind(link, binding);
  await link.borrow((channel) => channel.unbind(standIn));
}

async function bind(link: Link, binding: BindingDeclaration): Promise<void> {
  const { source, target, destination, owner, mode } = binding;
  const action = `${owner} binds the ${target} ${quote(destination)} to the exchange ${quote(source)}`;
  try {
    // AMQP has no way to look at a binding.
    if (mode !== 'check') await link.borrow((channel) => channel.bind(binding));
    else if (!(await exists(link, 'exchange', source)))
      throw new TopologyError(`${action}, which does not exist. Create it on the broker.`);
  } catch (cause) {
    if (binding.isOptional && isMissing(cause) && cause.message.includes(`no queue '${destination}'`)) return;
    if (isMissing(cause) && cause.message.includes(`no exchange '${source}'`)) {
      throw new TopologyError(`${action}, which does not exist. Declare it with @Exchange or the exchanges option.`, {
        cause,
      });
    }
    throw explainRefusal(cause, `${action}, and the broker refuses`);
  }
}
