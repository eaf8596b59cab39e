import { isDeepStrictEqual } from 'node:util';
import { quote } from '#internal';
import { nodesOf, type SchemaNode } from './schema-node.js';
import type { Use } from './use.js';
import { type ContractChanges } from './report.js';

/**
 * Any change of a stored state needs a new version, even one that accepts more. During a deploy, a process that takes the
 * state for its own version would refuse a value that it does not know, and would decide without a new property.
 */
export function checkStates(before: readonly Use[], after: readonly Use[], { problems, notes }: ContractChanges): void {
  for (const { state: was } of before) {
    const now = after.find(({ state }) => state && state.listener === was?.listener)?.state;
    if (!was || !now) continue;
    const subject = `The state of ${quote(was.listener)}`;
    for (const name of (was.names ?? []).filter((each) => !now.names?.includes(each)))
      problems.push(`${subject} may refer to the ${name}, which is gone. Keep it until no instance has it.`);
    if (now.version < was.version)
      problems.push(
        `${subject} had version ${was.version}, and now has ${now.version}, so stored states cannot be read. Keep every upgrade.`,
      );
    else if (now.version > was.version) continue;
    else if (!isDeepStrictEqual(essenceOf(was.schema), essenceOf(now.schema)))
      problems.push(
        `${subject} has changed without an upgrade. Add a function to upgrades, even one that returns the state as it is.`,
      );
    else if (Object.keys(essenceOf(now.schema).properties ?? {}).length === 0)
      notes.push(`${subject}: cannot judge a type that lists no properties. Check it yourself.`);
  }
}

function essenceOf(schema: unknown): SchemaNode {
  const copy = structuredClone(schema) as SchemaNode;
  for (const node of nodesOf(copy)) {
    for (const remark of ['title', 'description', 'examples']) Reflect.deleteProperty(node, remark);
    if (node.required) node.required = node.required.toSorted();
  }
  return copy;
}
