import { messageOf } from '#internal';
import { Broker } from './broker.js';
import { needSource, type Source, type SourceOptions } from './source.js';
import { count, Exit, print, printJson, UsageError } from './terminal.js';
import { Comparison, type Findings } from './topology/comparison.js';

export async function check(options: SourceOptions & { json?: boolean; offline?: boolean }): Promise<number> {
  const findings: Findings = { problems: [], warnings: [], toCreate: [], notes: [] };
  let address: string | null = null;
  try {
    const source = await needSource(options);
    findings.notes.push(...source.notes);
    findings.warnings.push(...warningsIn(source));
    await using broker = options.offline ? undefined : Broker.find(options, source);
    if (broker) {
      const link = await broker.connect();
      address = link.address;
      await new Comparison(source, link, findings).run(broker.management);
    } else findings.notes.push(`No broker was asked.${options.offline ? '' : ' Give --url to compare with one.'}`);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    // Not by instanceof: a module's ConfigError may be of another copy of the package.
    findings.problems.push(...((error as { problems?: string[] }).problems ?? [messageOf(error)]));
  }
  const { problems, warnings, toCreate, notes } = findings;
  const ok = problems.length === 0;
  const section = (label: string, texts: string[]) => texts.flatMap((text) => `${label}: ${text}`.trim().split('\n'));
  if (options.json) printJson({ ok, broker: address, ...findings });
  else {
    print([
      ...section('Problem', problems),
      ...section('Warning', warnings),
      ...section('Will be created', toCreate),
      ...section('Note', notes),
      `${ok ? 'No problems' : count(problems.length, 'problem')} in the set-up${address ? `, compared with ${address}` : ''}.`,
    ]);
  }
  return ok ? Exit.ok : Exit.problem;
}

function warningsIn({ checked, listeners }: Source): string[] {
  const ofListeners = listeners.flatMap(({ owner, plans }) =>
    plans.flatMap(({ warning }) => (warning ? [`${owner}: ${warning}`] : [])),
  );
  return [...checked.warnings, ...ofListeners];
}
