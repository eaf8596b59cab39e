import type { Schema } from '../support/schema';
import { type Entry, groupBy, isEmpty, joined, type MapNode, MAX_DEPTH, nest, unusableNode } from './config-node';
import { normalize, partsOf, splitName, withoutBrackets } from './key-path';

/** The members of a table, such as headers. Their names are the user's own, so neither case nor dots are touched. */
export function tableMembers({ entries }: MapNode): Entry[] {
  return byName(
    entries.map((entry) => {
      if (!entry.isPath) return entry;
      if (entry.key.split('[', MAX_DEPTH + 1).length <= MAX_DEPTH) return nest(entry, splitName(entry.key));
      return { ...entry, node: unusableNode(entry.at, `this is nested over ${MAX_DEPTH} levels deep. Flatten it.`) };
    }),
  );
}

/** The members of a map of sections, such as listeners by id. In `Billing.charge.prefetch`, the id ends at an option. */
export function mapMembers({ entries }: MapNode, section: Schema): Entry[] {
  const options = Object.keys(section.kind === 'object' ? section.fields : {}).map(normalize);
  return byName(
    entries.map((entry) => {
      const [name, rest] = splitName(entry.key);
      if (name.startsWith('[')) return nest(entry, [name, rest]);
      const parts = partsOf(name, MAX_DEPTH);
      const option = parts.findIndex((part, index) => index > 0 && options.includes(normalize(part)));
      const isWholeId = options.length === 0 || (entry.node.kind === 'map' && (rest === undefined || option < 0));
      if (isWholeId || isEmpty(entry.node)) return entry;
      const id = parts.slice(0, option > 0 ? option : Math.max(1, parts.length - 1)).join('.');
      return nest(entry, id === name ? [name, rest] : [id, entry.key.slice(id.length + 1)]);
    }),
  );
}

function byName(entries: readonly Entry[]): Entry[] {
  return [...groupBy(entries, withoutBrackets)].map(([key, same]) => {
    const last = same.at(-1)!;
    return { key, at: last.at, node: same.every(({ node }) => node.kind === 'map') ? joined(same) : last.node };
  });
}
