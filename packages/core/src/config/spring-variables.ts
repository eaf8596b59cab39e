import { asList, type ConfigNode, type ScalarNode } from './config-node';
import { normalize } from './key-path';

/** The names of the environment's variables that may be Spring's. */
export function springVariableNames(): string[] {
  return Object.keys(process.env).filter((name) => normalize(name).startsWith('spring'));
}

/** What the environment says for one of Spring's keys: `SPRING_RABBITMQ_HOST`, or a list in `…_0`, `…_1` and so on. */
export function springVariable(key: string, names = springVariableNames()): ConfigNode | undefined {
  const wanted = normalize(key).replaceAll('.', '');
  const variables = names.filter((name) => normalize(name).startsWith(wanted));
  const whole = variables.findLast((name) => normalize(name) === wanted);
  if (whole !== undefined) return scalarOf(whole);
  const entries = variables.sort().flatMap((name) => {
    const [, stem = '', index] = /^(.*)_(\d+)_?$/.exec(name) ?? [];
    return normalize(stem) === wanted ? [{ key: `[${index}]`, at: name, node: scalarOf(name) }] : [];
  });
  return entries[0] && asList({ kind: 'map', at: entries[0].at, entries });
}

function scalarOf(name: string): ScalarNode {
  const value = process.env[name] ?? '';
  // The empty `escaped` says that Maven has no tokens here.
  return { kind: 'scalar', at: name, text: value.replaceAll('${', '\\${'), value, escaped: '' };
}
