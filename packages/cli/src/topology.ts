import { quote } from '#internal';
import { Broker } from './broker.js';
import { needSource, type SourceOptions } from './source.js';
import { Exit, print, printJson, tell, UsageError } from './terminal.js';
import { definitionsOf } from './topology/definitions.js';
import { mermaidOf } from './topology/mermaid.js';

interface TopologyOptions extends SourceOptions {
  readonly format?: 'mermaid' | 'definitions';
  readonly json?: boolean;
  readonly delays?: number;
  readonly vhost?: string;
}

export async function topology(options: TopologyOptions): Promise<number> {
  if (options.json && options.format === 'mermaid') throw new UsageError('A diagram is not JSON. Leave out --json.');
  const isDiagram = !options.json && options.format !== 'definitions';
  if (isDiagram && (options.delays ?? options.vhost) !== undefined)
    throw new UsageError('--delays and --vhost are for definitions. Add --format definitions.');
  const source = await needSource(options);
  for (const note of source.notes) tell(note);
  if (isDiagram) {
    print(mermaidOf(source));
    return Exit.ok;
  }
  const { virtualHost = '/' } = source.checked.options;
  const vhost = options.vhost ?? Broker.find(options, source, virtualHost)?.virtualHost ?? virtualHost;
  const definitions = definitionsOf(source, vhost, options.delays);
  const defined = { exchange: definitions.exchanges, queue: definitions.queues };
  const foreign = definitions.bindings
    .flatMap((each) => [['exchange', each.source] as const, [each.destination_type, each.destination] as const])
    .filter(([kind, name]) => !name.startsWith('amq.') && !defined[kind].some((each) => each.name === name))
    .map(([kind, name]) => `the ${kind} ${quote(name)}`);
  if (foreign.length > 0)
    tell(`Bound here but defined elsewhere, so needed before the import: ${[...new Set(foreign)].join(', ')}.`);
  printJson(definitions);
  return Exit.ok;
}
