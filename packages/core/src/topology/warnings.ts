import type { Link } from '../connection/link';
import { quote } from '../support/text';
import { type BindingDeclaration, deadLetterOf } from './declarations';
import { exists } from './lookups';
import type { Registry } from './registry';

/** A line for each thing that the broker accepts, but that does not work as it seems to. */
export async function warningsOf(registry: Registry, link: Link): Promise<string[]> {
  const { queues, exchanges, bindings } = registry.all();
  const warnings = bindings.flatMap((binding) => {
    const mistake = mistakeIn(binding, registry.typeOf(binding.source));
    return mistake
      ? [`${binding.owner}: the binding of ${quote(binding.destination)} to ${quote(binding.source)} ${mistake}`]
      : [];
  });
  for (const { owner, name, arguments: table } of link.brokerVersion.startsWith('3.') ? queues : []) {
    if (Number(table['x-delivery-limit']) < 0)
      warnings.push(
        `${owner}: the queue ${quote(name)} has a negative x-delivery-limit. Before RabbitMQ 4.0 that drops a message ` +
          'the first time that it is requeued. For no limit, leave it out.',
      );
  }
  const outlets = [
    ...queues.map((queue) => ({ from: queue, to: deadLetterOf(queue)?.exchange })),
    ...exchanges.map((exchange) => ({ from: exchange, to: exchange.arguments['alternate-exchange'] })),
  ];
  for (const { from, to } of outlets) {
    if (typeof to !== 'string' || to === '' || registry.exchanges.has(to)) continue;
    if (await exists(link, 'exchange', to)) continue;
    warnings.push(
      `${from.owner}: ${quote(from.name)} passes messages on to the exchange ${quote(to)}, which does not exist, so ` +
        'the broker will drop them. Declare it.',
    );
  }
  return warnings;
}

function mistakeIn({ key, arguments: table }: BindingDeclaration, type: string | undefined): string | undefined {
  const hasHeaders = 'x-match' in table;
  if (hasHeaders && (type === 'direct' || type === 'topic' || type === 'fanout')) {
    return `has headers, which a ${type} exchange ignores. Change the exchange type to "headers".`;
  }
  if (type === 'headers' && key !== '' && !hasHeaders) {
    return 'has a key, which a headers exchange ignores, so it matches every message. Add headers to the binding.';
  }
  if (type === 'direct' && key.split('.').some((word) => word === '*' || word === '#')) {
    return `has the pattern ${quote(key)}, which a direct exchange takes literally. Change the exchange type to "topic".`;
  }
  return type === 'topic' && key === ''
    ? 'has no key, so it matches only messages with an empty key. To match all messages, use "#".'
    : undefined;
}
