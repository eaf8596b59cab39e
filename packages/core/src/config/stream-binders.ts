import { quote } from '../support/text';
import { type ConfigNode, find, findLast, sectionsOf } from './config-node';
import { normalize, withoutBrackets } from './key-path';

/** A Spring Cloud Stream binder that has its own `spring.rabbitmq`. */
export interface Binder {
  readonly name: string;
  readonly at: string;
  /** Where its keys are. */
  readonly path: string;
}

const BINDERS = 'spring.cloud.stream.binders';

export function findBinders(documents: readonly ConfigNode[]): Binder[] {
  const binders = new Map<string, Binder>();
  for (const { node: all } of find(documents, BINDERS)) {
    for (const { key, at, node } of all.kind === 'map' ? [...sectionsOf(all).values()].flat() : []) {
      const path = `${BINDERS}.${key}.environment.spring.rabbitmq`;
      if (!binders.has(normalize(key)) && find([node], 'environment.spring.rabbitmq').length > 0)
        binders.set(normalize(key), { name: withoutBrackets(key), at, path });
    }
  }
  return [...binders.values()];
}

/** The only binder, or the one that the file names as its default. */
export function chooseBinder(binders: readonly Binder[], documents: readonly ConfigNode[]): Binder | undefined {
  if (binders.length === 1) return binders[0];
  const named = findLast(documents, 'spring.cloud.stream.default-binder')?.node;
  return binders.find(({ name }) => named?.kind === 'scalar' && name === named.text.trim());
}

export function tooManyBinders(binders: readonly Binder[]): string {
  const names = binders.slice(0, 5).map(({ name }) => quote(name.slice(0, 50)));
  return (
    `${binders[0]!.at}, ${BINDERS}: the binders ${names.join(', ')}${binders.length > 5 ? ' and more' : ''} each ` +
    'have a connection, but an application uses only one. Name one in spring.cloud.stream.default-binder, or set the ' +
    'connection under "spring.rabbitmq".'
  );
}
