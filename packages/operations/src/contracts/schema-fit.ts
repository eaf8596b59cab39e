import { isDeepStrictEqual } from 'node:util';
import { show } from '#internal';
import { allows, uncheckedWhenMissing } from './allows.js';
import { samplesOf } from './samples.js';
import { type Gap, ownGaps } from './scalar-fit.js';
import {
  isNever,
  isOpaque,
  itemOf,
  nodesOf,
  type Schema,
  type SchemaNode,
  targets,
  uncheckedIn,
} from './schema-node.js';
import { type Shape, shapesOf, stepCounter } from './schema-shapes.js';
import { isOverrun, within } from './within.js';

const DEADLINE_MS = 10_000;
/** For finding the branch of a union that was meant. */
const DISTANCE = { type: 100, value: 1000, rule: 1, doubt: 0.001 };

export interface PlacedGap extends Gap {
  /** Such as `items[].sku`. It is empty for the payload itself. */
  readonly path: string;
  /** For an example: the doubts that it has settled. */
  readonly settles?: readonly PlacedGap[];
}

/**
 * What one schema allows and another does not. With no gap and no doubt, every value of the first is one of the second.
 * The one assumption is that an object carries no fields but those that its schema names, unless that says it does.
 */
export function gapsBetween(sent: Schema, accepted: Schema): PlacedGap[] {
  try {
    return within(DEADLINE_MS, () => new Fit().schema(sent, accepted, ''));
  } catch (error) {
    if (!isOverrun(error)) throw error;
    return [{ path: '', kind: 'doubt', what: 'a schema that is too large to compare' }];
  }
}

class Fit {
  /** The pairs that are being compared. One that is met again, inside itself, adds nothing. */
  readonly #open = new Map<Schema, Set<Schema>>();
  readonly #step = stepCounter();

  schema(sent: Schema, accepted: Schema, path: string): PlacedGap[] {
    [sent, accepted] = [resolved(sent), resolved(accepted)];
    if (isAnything(accepted) || isPlainlyEqual(sent, accepted)) return [];
    const open = this.#open.get(sent) ?? this.#open.set(sent, new Set()).get(sent)!;
    if (open.has(accepted)) return [];
    open.add(accepted);
    const gaps = shapesOf(sent, this.#step).flatMap((shape) =>
      under(shape['x-leveret-unchecked'] ?? [], path, isOpaque(sent) ? [] : this.#shape(shape, accepted, path)),
    );
    open.delete(accepted);
    return withExample(gaps, sent, accepted, path);
  }

  #shape(sent: Shape, accepted: Schema, path: string): PlacedGap[] {
    this.#step();
    if (isNever(accepted)) return [{ path, kind: 'type', what: 'any value' }];
    if (typeof accepted === 'boolean') return [];
    const own = ownGaps(sent, accepted).map((gap) => ({ ...gap, path }));
    if (own.some(isMismatch)) return own;
    const { allOf = [], anyOf, oneOf } = accepted;
    return under(uncheckedIn(accepted), path, [
      ...own,
      ...(sent.type === 'array' ? this.#items(sent, accepted, path) : []),
      ...(sent.type === 'object' ? this.#fields(sent, accepted, path) : []),
      ...[...allOf, targets.get(accepted) ?? true].flatMap((each) => this.#shape(sent, each, path)),
      ...[anyOf, oneOf].flatMap((branches) => (branches ? this.#nearest(sent, branches, path) : [])),
    ]);
  }

  #nearest(sent: Shape, branches: readonly Schema[], path: string): PlacedGap[] {
    const distance = (gaps: readonly PlacedGap[]) =>
      gaps.reduce((sum, gap) => sum + (gap.kind === 'type' && gap.path === path ? 1e6 : DISTANCE[gap.kind]), 0);
    const all: PlacedGap[][] = [];
    for (const branch of branches) {
      const gaps = this.#shape(sent, branch, path);
      if (gaps.length === 0) return gaps;
      all.push(gaps);
    }
    const [nearest = this.#shape(sent, false, path)] = all.toSorted((a, b) => distance(a) - distance(b));
    // Another branch may take the example that this one refuses.
    return all.filter((gaps) => !gaps.some(isMismatch)).length > 1 ? withoutExamples(nearest) : nearest;
  }

  #items(sent: Shape, accepted: SchemaNode, path: string): PlacedGap[] {
    const fixed = Math.max(...[sent, accepted].map(({ items }) => (Array.isArray(items) ? items.length : 0)));
    return Array.from({ length: Math.min(fixed + 1, sent.maxItems ?? Infinity) }, (_, index) =>
      this.schema(itemOf(sent, index), itemOf(accepted, index), `${path}[${index < fixed ? index : ''}]`),
    ).flat();
  }

  #fields(sent: Shape, accepted: SchemaNode, path: string): PlacedGap[] {
    const at = (name: string) => (path === '' ? name : `${path}.${name}`);
    const [given, wanted] = [sent, accepted].map(({ properties = {} }) => new Map(Object.entries(properties))) as [
      Fields,
      Fields,
    ];
    const { additionalProperties: further = true, propertyNames: names = true } = accepted;
    // An object with no fields of its own is a table.
    const others = sent.additionalProperties ?? !sent.properties;
    const missing = (accepted.required ?? []).filter((name) => !sent.required?.includes(name));
    return [
      ...missing.map((name): PlacedGap => ({ path: at(name), kind: 'rule', what: 'a missing value' })),
      ...[...wanted].flatMap(([name, schema]) =>
        sent.required?.includes(name) ? [] : doubts(uncheckedWhenMissing(schema), at(name)),
      ),
      ...[...new Set([...given.keys(), ...wanted.keys()])].flatMap((name) =>
        this.schema(given.get(name) ?? others, wanted.get(name) ?? further, at(name)),
      ),
      // Here the assumption ends: whoever refuses unknown fields means to meet none.
      ...this.schema(sent.additionalProperties ?? true, further, at('*')),
      ...[...given.keys()].flatMap((name) => this.schema({ const: name }, names, at('(name)'))),
      ...(isNever(others)
        ? []
        : this.schema({ type: 'string', allOf: [sent.propertyNames ?? true] }, names, at('(name)'))),
    ];
  }
}

type Fields = Map<string, Schema>;

/** Settles the doubts about one place, such as a changed pattern, if one value there shows a gap. */
function withExample(gaps: PlacedGap[], sent: Schema, accepted: Schema, path: string): PlacedGap[] {
  if (gaps.length === 0 || gaps.some((gap) => gap.kind !== 'doubt' || gap.path !== path)) return gaps;
  const example = samplesOf(sent).find(
    (value) => typeof value !== 'object' && allows(sent, value) === true && allows(accepted, value) === false,
  );
  return example === undefined ? gaps : [{ path, kind: 'rule', what: show(example), settles: gaps }];
}

function withoutExamples(gaps: readonly PlacedGap[]): PlacedGap[] {
  return gaps.flatMap((gap) => gap.settles ?? gap);
}

/** An unchecked part may refuse or repair the values inside it, so an example there proves nothing. */
function under(unchecked: readonly string[], path: string, gaps: PlacedGap[]): PlacedGap[] {
  return unchecked.length === 0 ? gaps : [...doubts(unchecked, path), ...withoutExamples(gaps)];
}

/** Whether the value is of another type, or not among the listed ones. */
function isMismatch({ kind }: Gap): boolean {
  return kind === 'type' || kind === 'value';
}

function doubts(whats: readonly string[], path: string): PlacedGap[] {
  return whats.map((what) => ({ path, kind: 'doubt', what }));
}

function resolved(schema: Schema): Schema {
  return (typeof schema === 'object' && Object.keys(schema).length === 1 && targets.get(schema)) || schema;
}

function isAnything(schema: Schema): boolean {
  return typeof schema === 'boolean' ? schema : Object.keys(schema).length === 0;
}

function isPlainlyEqual(a: Schema, b: Schema): boolean {
  return isDeepStrictEqual(a, b) && [...nodesOf(a)].every((node) => !node.$ref && uncheckedIn(node).length === 0);
}
