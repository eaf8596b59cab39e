import { distance } from 'fastest-levenshtein';
import type { ObjectSchema, Schema } from '../support/schema';
import { asList, type ConfigNode, find, isEmpty, joined, type MapNode, sectionsOf } from './config-node';
import { normalize } from './key-path';

/**
 * What a key of a `rabbitmq` section suggests: `leveret` for an option or a misspelt one, `either` for a key that both
 * might have, `java` for the way Java applications name their queues, and `unknown` for anything else.
 */
type Sign = 'leveret' | 'either' | 'java' | 'unknown';

const CONNECTION =
  'url host port username password virtualHost connectionName heartbeat connectTimeout frameMax channelMax'.split(' ');
const JAVA_WORDS = /exchange|queue|routing|binding|topic|deadletter|dl[qx]/;
const JAVA_ITEM_KEYS = /^(exchange|queue|routingkey)(s|name)?$/;

export interface Ownership {
  /** Those that are the Java application's own. */
  readonly foreign: ReadonlySet<MapNode>;
  /** One that has both the Java application's keys and Leveret's. */
  readonly mixed: MapNode | undefined;
}

/** Many Java applications keep their own names under `rabbitmq`. This tells such sections from Leveret's. */
export function findOwners(
  sections: readonly MapNode[],
  documents: readonly ConfigNode[],
  { fields }: ObjectSchema,
): Ownership {
  const isQuoted = find(documents, 'spring.rabbitmq').some(({ node }) => refersToSection(node));
  const judged = sections.map((section) => {
    const signs = new Set([...sectionsOf(section)].map(([key, entries]) => signOf(key, joined(entries), fields)));
    if (isQuoted && signs.has('unknown')) signs.add('java');
    return { section, signs };
  });
  const isAny = (sign: Sign) => judged.some(({ signs }) => signs.has(sign));
  // A section with no clear sign goes with those in the other documents.
  const areOthersForeign = !isAny('leveret') && (isAny('java') || isAny('unknown') || !isAny('either'));
  const foreign = judged.filter(
    ({ signs }) => signs.size > 0 && !signs.has('leveret') && (signs.has('java') || areOthersForeign),
  );
  return {
    foreign: new Set(foreign.map(({ section }) => section)),
    mixed: judged.find(({ signs }) => signs.has('leveret') && signs.has('java'))?.section,
  };
}

function signOf(key: string, node: ConfigNode, fields: ObjectSchema['fields']): Sign {
  const option = nearestOption(key, fields);
  if (option && (CONNECTION.includes(option) || isBlank(node))) return 'either';
  if (option && fits(asList(node), fields[option]!)) return 'leveret';
  if (option && normalize(option) === key && lacksDash(node, fields[option]!)) return 'leveret';
  // A listener's option that has slipped out of `listener`.
  if (fields.listener?.kind === 'object' && nearestOption(key, fields.listener.fields)) return 'either';
  if (JAVA_WORDS.test(key) || (!option && hasJavaWords(node))) return 'java';
  return option ? 'either' : 'unknown';
}

function nearestOption(key: string, fields: ObjectSchema['fields']): string | undefined {
  const names = key.length > 30 ? [] : Object.keys(fields);
  const within = (edits: number) => names.find((name) => distance(key, normalize(name)) <= edits);
  const letters = (word: string) => word.split('').sort().join('');
  // Two edits turn many short words into others, so there only swapped letters count.
  const far = within(2);
  return (
    within(0) ?? within(1) ?? (far && (key.length > 6 || letters(key) === letters(normalize(far))) ? far : undefined)
  );
}

function hasJavaWords(node: ConfigNode): boolean {
  if (node.kind === 'list') return node.items.some(hasJavaWords);
  return (
    node.kind === 'map' && node.entries.some(({ key, node }) => JAVA_WORDS.test(normalize(key)) || hasJavaWords(node))
  );
}

function isBlank(node: ConfigNode): boolean {
  return isEmpty(node) || (node.kind === 'scalar' && node.text === '' && !node.problem);
}

/** Whether the value has roughly the shape of the option. The check proper comes later. */
function fits(node: ConfigNode, schema: Schema): boolean {
  // A list with a gap, or a key that is given twice.
  if (node.kind === 'scalar' && node.problem && node.escaped === undefined) return true;
  switch (schema.kind) {
    case 'either':
      return schema.options.some((option) => fits(node, option));
    case 'list':
      return node.kind === 'list' && node.items.every(isDefinition);
    case 'object':
      return node.kind === 'map' && someKey(node, (key) => nearestOption(key, schema.fields) !== undefined);
    case 'map':
    case 'table':
      return node.kind === 'map';
    default:
      return node.kind === 'scalar';
  }
}

/** One definition, written with no dash before it. */
function lacksDash(node: ConfigNode, schema: Schema): boolean {
  if (node.kind !== 'map' || schema.kind !== 'list' || schema.item.kind !== 'object') return false;
  const options = Object.keys(schema.item.fields).map(normalize);
  return sectionsOf(node).has('name') && !someKey(node, (key) => !options.includes(key));
}

function isDefinition(node: ConfigNode): boolean {
  return node.kind === 'map' && (node.entries.length === 0 || !someKey(node, (key) => JAVA_ITEM_KEYS.test(key)));
}

function someKey(node: MapNode, test: (key: string) => boolean): boolean {
  return node.entries.length === 0 || [...sectionsOf(node).keys()].some(test);
}

function refersToSection(node: ConfigNode): boolean {
  if (node.kind === 'scalar') return node.text.includes('${rabbitmq.');
  return (node.kind === 'list' ? node.items : node.entries.map((entry) => entry.node)).some(refersToSection);
}
