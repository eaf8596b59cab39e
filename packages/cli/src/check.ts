import { messageOf } from '#internal';
import { Comparison, contractChanges, count, type Findings, masked, readAsyncApiFile, UsageError } from '#operations';
import { findBroker } from './broker.js';
import { needSetUp, type SetUpOptions } from './set-up.js';
import { Exit, print, printJson } from './terminal.js';

const NO_LISTENERS =
  'The application has no listeners. Those added after its start(), or by code that the module does not await, are not seen.';
/** The error codes that an application rejects with because the command keeps it stopped. */
const KEPT_STOPPED: readonly unknown[] = ['CONNECTION', 'PUBLISH'];

interface CheckOptions extends SetUpOptions {
  readonly json?: boolean;
  readonly offline?: boolean;
  readonly against?: string;
}

export async function check(options: CheckOptions): Promise<number> {
  if (options.against !== undefined && options.app === undefined)
    throw new UsageError('--against compares the contracts of an application. Pass --app too.');
  const previous = options.against === undefined ? undefined : readAsyncApiFile(options.against);
  let unjudged = 0;
  const findings: Findings = { problems: [], warnings: [], toCreate: [], notes: [] };
  let address: string | null = null;
  let listeners: number | null = null;
  let hasRejection = false;
  try {
    const setUp = await needSetUp(options, (text, error) => {
      hasRejection = true;
      findings[KEPT_STOPPED.includes((error as { code?: unknown } | null)?.code) ? 'warnings' : 'problems'].push(text);
    });
    listeners = setUp.listeners.length;
    if (listeners === 0 && options.app !== undefined) findings.warnings.push(NO_LISTENERS);
    findings.notes.push(...setUp.notes);
    findings.warnings.push(...setUp.warnings);
    if (previous) {
      const changes = await contractChanges(previous, setUp);
      findings.problems.push(...changes.problems);
      findings.notes.push(...changes.notes);
      unjudged = changes.notes.length;
    }
    await using broker = options.offline ? undefined : findBroker(options, setUp);
    if (broker) {
      const session = await broker.connect();
      address = session.address;
      await new Comparison(setUp, session, findings).run(broker);
    } else findings.notes.push(`No broker was asked.${options.offline ? '' : ' Pass --url to compare with one.'}`);
  } catch (error) {
    // A rejection may be why no application was found.
    if (error instanceof UsageError && !(hasRejection && listeners === null)) throw error;
    // Not by instanceof: a module's ConfigError may be of another copy of the package.
    findings.problems.push(...((error as { problems?: string[] }).problems ?? [messageOf(error)]));
  }
  const { toCreate, notes } = findings;
  const problems = findings.problems.map(masked);
  const warnings = findings.warnings.map(masked);
  const ok = problems.length === 0;
  const section = (label: string, texts: string[]) => texts.flatMap((text) => `${label}: ${text}`.trim().split('\n'));
  if (options.json) printJson({ ok, broker: address, listeners, problems, warnings, toCreate, notes });
  else {
    print([
      ...section('Problem', problems),
      ...section('Warning', warnings),
      ...section('Will be created', toCreate),
      ...section('Note', notes),
      ...(listeners === null ? [] : [`Found ${count(listeners, 'listener')}.`]),
      ...(unjudged > 0 ? [`Could not judge ${count(unjudged, 'place')} in the contracts. See the notes.`] : []),
      `${ok ? 'No problems' : count(problems.length, 'problem')} in the configuration${address ? `, compared with ${address}` : ''}.`,
    ]);
  }
  return ok ? Exit.ok : Exit.problem;
}
