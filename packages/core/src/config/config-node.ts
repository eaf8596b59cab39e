import { normalize, partsOf, splitKey, withoutBrackets } from './key-path';

/** A value as it stands in a file. What it means is decided later, by the schema. */
export type ConfigNode = ScalarNode | ListNode | MapNode;

interface Located {
  /** File and line. */
  readonly at: string;
}

export interface ScalarNode extends Located {
  readonly kind: 'scalar';
  /** As it was typed, so that 007 keeps its zeros. */
  readonly text: string;
  /** As YAML reads it: `null` where nothing was written. */
  readonly value: unknown;
  /** For a `.properties` file, the value before its escapes were read. */
  readonly escaped?: string;
  /** Whether it stands with no quotes around it. */
  readonly isPlain?: boolean;
  /** Why it cannot be used. This is reported only if Leveret reads the value, which may be the Java application's. */
  readonly problem?: string;
}

export interface ListNode extends Located {
  readonly kind: 'list';
  readonly items: readonly ConfigNode[];
}

export interface MapNode extends Located {
  readonly kind: 'map';
  readonly entries: readonly Entry[];
}

export interface Entry extends Located {
  readonly key: string;
  readonly node: ConfigNode;
  /** Whether the key is the rest of a longer one, so that brackets in it are indexes even among headers. */
  readonly isPath?: boolean;
}

export const MAX_DEPTH = 50;

export function isEmpty(node: ConfigNode): boolean {
  return node.kind === 'scalar' && node.value === null;
}

export function unusableNode(at: string, problem: string): ScalarNode {
  return { kind: 'scalar', at, text: '', value: '', problem };
}

/** The entry under the key `first`, with the `rest` of its key one level down. */
export function nest({ at, node }: Entry, [first, rest]: readonly [string, string?]): Entry {
  if (rest === undefined) return { key: first, at, node };
  return { key: first, at, node: { kind: 'map', at, entries: [{ key: rest, at, node, isPath: true }] } };
}

export function groupBy(entries: readonly Entry[], nameOf: (key: string) => string): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const same = groups.get(nameOf(entry.key));
    if (same) same.push(entry);
    else groups.set(nameOf(entry.key), [entry]);
  }
  return groups;
}

const indexes = new WeakMap<MapNode, Map<string, Entry[]>>();

/** A section's entries by normalized key, with `a.b: 1` read as `a: { b: 1 }`. */
export function sectionsOf(node: MapNode): ReadonlyMap<string, readonly Entry[]> {
  const index =
    indexes.get(node) ??
    groupBy(
      node.entries.map((entry) => nest(entry, splitKey(entry.key))),
      normalize,
    );
  indexes.set(node, index);
  return index;
}

/** Dotted keys give one section in several parts. */
export function joined(entries: readonly Entry[]): ConfigNode {
  const [first] = entries as [Entry];
  if (entries.length === 1) return first.node;
  if (entries.some(({ node }) => node.kind !== 'map'))
    return unusableNode(first.at, `it is also at ${first.at}. Keep one of the two.`);
  return { kind: 'map', at: first.at, entries: entries.flatMap(({ node }) => (node as MapNode).entries) };
}

/** The list that the keys `[0]`, `[1]` and so on stand for. Any other node is given back. */
export function asList(node: ConfigNode): ConfigNode {
  if (node.kind !== 'map' || node.entries.length === 0) return node;
  if (!node.entries.every(({ key }) => /^\d+$/.test(withoutBrackets(splitKey(key)[0])))) return node;
  const items: ConfigNode[] = [];
  const sections = sectionsOf(node);
  while (items.length < sections.size) {
    const entries = sections.get(String(items.length));
    if (!entries) {
      const fix = 'Number the items from [0] with no gap, and define the whole list in one place.';
      return unusableNode(node.at, `the list has no item [${items.length}]. ${fix}`);
    }
    items.push(joined(entries));
  }
  return { kind: 'list', at: node.at, items };
}

/** Every entry at this path, in the order of the documents. */
export function find(documents: readonly ConfigNode[], path: string): Entry[] {
  let found: Entry[] = documents.map((node) => ({ key: '', at: node.at, node }));
  for (const key of partsOf(path, MAX_DEPTH).map(normalize)) {
    found = found.flatMap(({ node }) => {
      if (node.kind === 'map') return sectionsOf(node).get(key) ?? [];
      const item = node.kind === 'list' && /^\d+$/.test(key) && node.items[Number(key)];
      return item ? [{ key, at: item.at, node: item }] : [];
    });
  }
  return found;
}

/** The value or list at this path. As in Spring, a list comes whole from the last document that has it. */
export function findLast(documents: readonly ConfigNode[], path: string): Entry | undefined {
  const entries = documents.map((document) => find([document], path)).findLast((found) => found.length > 0);
  if (!entries) return undefined;
  const value = entries.findLast(({ node }) => node.kind !== 'map');
  return value ?? { ...entries[0]!, node: asList(joined(entries)) };
}
