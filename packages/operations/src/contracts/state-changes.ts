import { isDeepStrictEqual } from 'node:util';
import { quote } from '#internal';
import { nodesOf, type SchemaNode } from './schema-node.js';
import type { Use } from './use.js';

/**
 * Any change of a stored state needs a new version, even one that accepts more. During a deploy, a process that takes the
 * state for its own version would drop what it does not know.
 */
export function stateProblems(before: readonly Use[], after: readonly Use[]): string[] {
  return before.flatMap(({ state: was }) => {
    const now = after.find(({ state }) => state && state.listener === was?.listener)?.state;
    if (!was || !now || now.version > was.version) return [];
    const subject = `The state of ${quote(was.listener)}`;
    if (now.version < was.version)
      return `${subject} had version ${was.version}, and now has ${now.version}, so stored states cannot be read. Keep every upgrade.`;
    return isDeepStrictEqual(essenceOf(was.schema), essenceOf(now.schema))
      ? []
      : `${subject} has changed without an upgrade. Add a function to upgrades, even one that returns the state as it is.`;
  });
}

function essenceOf(schema: unknown): SchemaNode {
  const copy = structuredClone(schema) as SchemaNode;
  for (const node of nodesOf(copy)) {
    for (const remark of ['title', 'description', 'examples']) Reflect.deleteProperty(node, remark);
    if (node.required) node.required = node.required.toSorted();
  }
  return copy;
}
