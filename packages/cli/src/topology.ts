import { definitionsOf, mermaidOf, undefinedIn, UsageError } from '#operations';
import { findBroker } from './broker.js';
import { needSetUp, type SetUpOptions } from './set-up.js';
import { Exit, print, printJson, tell } from './terminal.js';

interface TopologyOptions extends SetUpOptions {
  readonly format?: 'mermaid' | 'definitions';
  readonly json?: boolean;
  readonly delays?: number;
  readonly vhost?: string;
}

export async function topology(options: TopologyOptions): Promise<number> {
  if (options.json && options.format === 'mermaid')
    throw new UsageError('--json cannot be used with --format mermaid. Remove one of them.');
  const isDiagram = !options.json && options.format !== 'definitions';
  if (isDiagram && (options.delays ?? options.vhost) !== undefined)
    throw new UsageError('--delays and --vhost apply only to definitions. Add --format definitions.');
  const setUp = await needSetUp(options);
  for (const note of setUp.notes) tell(note);
  if (isDiagram) {
    print(mermaidOf(setUp));
    return Exit.ok;
  }
  const { virtualHost = '/' } = setUp.checked.options;
  const vhost = options.vhost ?? findBroker(options, setUp, virtualHost)?.virtualHost ?? virtualHost;
  const definitions = definitionsOf(setUp, vhost, options.delays);
  const foreign = undefinedIn(definitions);
  if (foreign.length > 0)
    tell(
      `These are used in bindings but defined elsewhere, so they must exist before the import: ${foreign.join(', ')}.`,
    );
  printJson(definitions);
  return Exit.ok;
}
