import { isDeepStrictEqual } from 'node:util';
import { quote, show } from '#internal';
import type { SchemaNode } from './schema-node.js';
import { isAmong, type Shape } from './schema-shapes.js';

/** Values that one side can send and the other refuses, or a `doubt`: something that may hide such values. */
export interface Gap {
  readonly kind: 'type' | 'value' | 'rule' | 'doubt';
  readonly what: string;
}

const NOUNS: Record<string, string> = { integer: 'a whole number', array: 'an array', object: 'an object' };
const SIZES = [
  ['string', 'minLength', 'maxLength', 'character'],
  ['array', 'minItems', 'maxItems', 'item'],
  ['object', 'minProperties', 'maxProperties', 'field'],
] as const;

/** The gaps that one node's own keywords leave, without checking what an array or an object holds. */
export function ownGaps(sent: Shape, accepted: SchemaNode): Gap[] {
  const types = accepted.type === undefined ? undefined : [accepted.type].flat();
  const hasNoFraction = sent.type === 'number' && Number.isInteger(sent.multipleOf);
  if (types && !isAmong(hasNoFraction ? 'integer' : sent.type, types)) {
    const isFraction = sent.type === 'number' && types.includes('integer') && !('const' in sent);
    return [{ kind: 'type', what: isFraction ? 'a fraction' : describe(sent) }];
  }
  const lists = [accepted.enum, 'const' in accepted ? [accepted.const] : undefined];
  const isListed = (values: unknown[]) => 'const' in sent && values.some((each) => isDeepStrictEqual(each, sent.const));
  if (lists.some((values) => values && !isListed(values)))
    return [{ kind: 'value', what: 'const' in sent ? describe(sent) : `${describe(sent)} outside the listed values` }];
  const rules = [...boundGaps(sent, accepted), ...sizeGaps(sent, accepted)].map((what): Gap => ({
    kind: 'rule',
    what,
  }));
  return [...rules, ...namedGaps(sent, accepted)];
}

function describe({ type, ...shape }: Shape): string {
  if (type === 'boolean') return 'const' in shape ? String(shape.const) : 'a boolean';
  return 'const' in shape ? show(shape.const) : nounFor(type);
}

function nounFor(type: string): string {
  return Object.hasOwn(NOUNS, type) ? NOUNS[type]! : `a ${type}`;
}

function* boundGaps(sent: Shape, accepted: SchemaNode): Iterable<string> {
  if (sent.type !== 'number' && sent.type !== 'integer') return;
  // With the signs turned, an upper bound is a lower one.
  const sides = [
    [1, 'minimum', 'exclusiveMinimum', 'below', 'less'],
    [-1, 'maximum', 'exclusiveMaximum', 'above', 'more'],
  ] as const;
  for (const [sign, closed, open, beyond, further] of sides) {
    const boundOf = (node: SchemaNode, keyword: typeof closed | typeof open) =>
      sign * (node[keyword] ?? -sign * Infinity);
    const [from, after] = [boundOf(sent, closed), boundOf(sent, open)];
    const least = sent.type === 'integer' ? Math.max(Math.ceil(from), Math.floor(after) + 1) : from;
    if (Math.max(least, after) < boundOf(accepted, closed)) yield `a number ${beyond} ${accepted[closed]}`;
    if (after < boundOf(accepted, open) && least <= boundOf(accepted, open)) yield `${accepted[open]} or ${further}`;
  }
  const step = typeof sent.const === 'number' ? sent.const : (sent.multipleOf ?? (sent.type === 'integer' ? 1 : NaN));
  if (accepted.multipleOf !== undefined && !isWhole(step / accepted.multipleOf))
    yield `a number that is no multiple of ${accepted.multipleOf}`;
}

/** 0.3 / 0.1 is not quite 3. */
export function isWhole(ratio: number): boolean {
  return Math.abs(ratio - Math.round(ratio)) <= 4 * Number.EPSILON * Math.abs(ratio);
}

function* sizeGaps(sent: Shape, accepted: SchemaNode): Iterable<string> {
  for (const [type, min, max, unit] of SIZES) {
    if (sent.type !== type) continue;
    const [least = 0, most = Infinity] = [accepted[min], accepted[max]];
    const units = (count: number) => `${count} ${unit}${count === 1 ? '' : 's'}`;
    if ((sent[min] ?? 0) < least) yield `${nounFor(type)} of fewer than ${units(least)}`;
    if ((sent[max] ?? Infinity) > most) yield `${nounFor(type)} of more than ${units(most)}`;
  }
  if (sent.type === 'array' && accepted.uniqueItems && !sent.uniqueItems) yield 'an array with a duplicate item';
}

/** Rules that can only be told apart by their text. One that is new is a gap, and one that has changed is a doubt. */
function* namedGaps(sent: Shape, accepted: SchemaNode): Iterable<Gap> {
  const gap = (rule: string, hasSimilar: boolean): Gap =>
    hasSimilar || 'const' in sent
      ? { kind: 'doubt', what: `a change to ${rule}` }
      : { kind: 'rule', what: `${nounFor(sent.type)} that fails ${rule}` };
  for (const keyword of sent.type === 'string' ? (['format', 'pattern'] as const) : []) {
    const text = accepted[keyword];
    if (text !== undefined && text !== sent[keyword])
      yield gap(`the ${keyword} ${quote(text)}`, sent[keyword] !== undefined);
  }
  const rules = sent['x-leveret-rules'] ?? [];
  const nameOf = (rule: string) => rule.split('(')[0];
  for (const rule of accepted['x-leveret-rules'] ?? [])
    if (!rules.includes(rule))
      yield gap(
        `the rule ${rule}`,
        rules.some((each) => nameOf(each) === nameOf(rule)),
      );
}
