// Topology that the broker accepts, but that does not work as it seems to.
import type { Link } from '../connection/link';
import { TopologyError } from '../support/errors';
import { quote } from '../support/text';
import { type BindingDeclaration, type Declarations, deadLetterOf } from './declarations';
import { throwAll } from './declare';
import { exists } from './lookups';

import type { Registry } from './registry';

/** A line for each binding whose filter its exchange ignores, so that it would let other messages through. */
export function ignoredFilters(bindings: readonly BindingDeclaration[], registry: Registry): string[] {
  return bindings.flatMap((binding) => {
    const { key, arguments: table, source, isOfContract } = binding;
    const type = registry.typeOf(source);
    const hasHeaders = Object.keys(table).some((name) => name !== 'x-match');
    if (hasHeaders && (type === 'direct' || type === 'topic' || type === 'fanout'))
      return `${subjectOf(binding)} has headers, which a ${type} exchange ignores. Change the exchange type to "headers".`;
    if (type !== 'headers' || key === '' || hasHeaders) return [];
    const fix = isOfContract ? 'Give the queue a binding with headers.' : 'Add headers to the binding.';
    return `${subjectOf(binding)} has a key, which a headers exchange ignores, so it would match every message. ${fix}`;
  });
}

/** A line for each binding that does what it says, which is unlikely to be what was meant. */
export function warningsOf(registry: Registry): string[] {
  return registry.bindings.flatMap((binding) => {
    const { key, source } = binding;
    const type = registry.typeOf(source);
    if (type === 'direct' && key.split('.').some((word) => word === '*' || word === '#'))
      return `${subjectOf(binding)} has the pattern ${quote(key)}, which a direct exchange takes literally. Change the exchange type to "topic".`;
    if (type !== 'topic' || key !== '') return [];
    return `${subjectOf(binding)} has no key, so it matches only messages with an empty key. To match all messages, use "#".`;
  });
}

/**
 * Rejects if this broker would drop messages because of the user's definitions. It runs before they are declared, since
 * the arguments of a queue or an exchange cannot be corrected afterwards.
 */
export async function refuseLosses(declarations: Declarations, registry: Registry, link: Link): Promise<void> {
  const queues = declarations.queues?.filter(({ definition }) => definition) ?? [];
  const exchanges = declarations.exchanges?.filter(({ definition }) => definition) ?? [];
  const problems = (link.isAtLeast('4') ? [] : queues)
    .filter(({ arguments: table }) => Number(table['x-delivery-limit']) < 0)
    .map(
      ({ owner, name }) =>
        `${owner}: the queue ${quote(name)} has a negative x-delivery-limit. Before RabbitMQ 4.0 that drops a message ` +
        'the first time that it is requeued. For no limit, leave it out.',
    );
  const outlets = [
    ...queues.map((queue) => ({ from: queue, to: deadLetterOf(queue)?.exchange })),
    ...exchanges.map((exchange) => ({ from: exchange, to: exchange.arguments['alternate-exchange'] })),
  ];
  const isDefined = (name: string) => registry.exchanges.has(name) || exchanges.some((each) => each.name === name);
  for (const { from, to } of outlets) {
    if (typeof to !== 'string' || to === '' || isDefined(to) || (await exists(link, 'exchange', to))) continue;
    problems.push(
      `${from.owner}: ${quote(from.name)} passes messages on to the exchange ${quote(to)}, which does not exist, so ` +
        'the broker would drop them. Correct the name, or declare that exchange.',
    );
  }
  throwAll(problems.map((problem) => new TopologyError(problem)));
}

function subjectOf({ owner, destination, source }: BindingDeclaration): string {
  return `${owner}: the binding of ${quote(destination)} to ${quote(source)}`;
}
