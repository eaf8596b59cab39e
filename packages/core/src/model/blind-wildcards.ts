import { quote } from '../support/text';
import type { Registry } from '../topology/registry';
import type { ListenerModel } from './listener-model';

/** A queue that is defined elsewhere may have narrower bindings, such as one tenant's, and AMQP cannot list them. */
export function blindWildcards({ bindings, settings }: ListenerModel, ...registries: readonly Registry[]): string[] {
  return bindings
    .filter(({ isOfContract, key, mode }) => isOfContract && key.split('.').includes('*') && mode !== 'check')
    .filter((binding) => registries.some((each) => each.hasBinding(binding)))
    .filter(({ destination }) => !registries.some((each) => each.queues.has(destination)))
    .map(
      ({ destination, key }) =>
        `${settings.owner}: this application does not define the queue ${quote(destination)}, so the contract's binding ` +
        `${quote(key)} could widen the queue's own. Define the queue. If it is bound elsewhere, set type instead of message.`,
    );
}
