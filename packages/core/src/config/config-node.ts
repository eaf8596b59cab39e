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
}

/** What kebab-case, camelCase and snake_case spellings of a key have in common. */
export function normalize(key: string): string {
  return key.replace(/[-_]/g, '').toLowerCase();
}

export function isEmpty(node: ConfigNode): boolean {
  return node.kind === 'scalar' && node.value === null;
}

const indexes = new WeakMap<MapNode, Map<string, Entry[]>>();

/** A section's entries by normalized key, with `a.b: 1` read as `a: { b: 1 }`. */
export function sectionsOf(node: MapNode): ReadonlyMap<string, readonly Entry[]> {
  let index = indexes.get(node);
  if (index) return index;
  indexes.set(node, (index = new Map()));
  for (const entry of node.entries.map(undot)) {
    const same = index.get(normalize(entry.key));
    if (same) same.push(entry);
    else index.set(normalize(entry.key), [entry]);
  }
  return index;
}

/** Every entry at this dotted path, in the order of the documents. */
export function find(documents: readonly ConfigNode[], path: string): Entry[] {
  let found: Entry[] = documents.map((node) => ({ key: '', at: node.at, node }));
  for (const key of path.split('.').map(normalize)) {
    if (found.length === 0) break;
    found = found.flatMap(({ node }) => (node.kind === 'map' ? (sectionsOf(node).get(key) ?? []) : []));
  }
  return found;
}

function undot(entry: Entry): Entry {
  const { key, at, node } = entry;
  const dot = key.indexOf('.');
  if (dot < 0) return entry;
  return { key: key.slice(0, dot), at, node: { kind: 'map', at, entries: [{ key: key.slice(dot + 1), at, node }] } };
}

export const MAX_PROBLEMS = 100;

/** As many problems as anyone would read. */
export function firstOf(problems: readonly string[]): readonly string[] {
  if (problems.length <= MAX_PROBLEMS) return problems;
  return [...problems.slice(0, MAX_PROBLEMS), 'There are more. Mend these first.'];
}

/** A key fit to show: with no space after its colon, `password:secret` is all key. */
export function showKey(key: string): string {
  return key.slice(0, 100).replace(/(?<=[:= ]).+/s, '…');
}
