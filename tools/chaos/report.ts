import { rmSync } from 'node:fs';
import type { Rig } from './rig.js';
import { failsAlways } from './workload.js';

/** The ids that broke a promise, and the end of a sentence about them. */
export type Finding = readonly [ids: readonly string[], what: string];

export interface Report {
  /** Printed after those that every run has. */
  readonly figures: Record<string, number>;
  readonly findings?: readonly Finding[];
  readonly failures: readonly string[];
  readonly folder: string;
}

/** Prints the figures, judges the ledger, and ends the process. */
export function report({ ledger, injected }: Rig, { folder, findings = [], ...own }: Report): never {
  const { duplicated, lost, hanging, ghosts } = ledger.balance();
  const countOf = (kind: string) => injected.filter((fault) => fault.kind.endsWith(kind)).length;
  const faults = {
    'node kills': countOf('node kill'),
    'link cuts': countOf('cut'),
    'consumer kills': countOf('consumer kill'),
  };
  const figures = {
    ...faults,
    sent: ledger.count('sent'),
    confirmed: ledger.count('confirmed'),
    rejected: ledger.count('rejected', 'not-sent'),
    handled: ledger.count('handled'),
    parked: ledger.count('parked'),
    duplicated: duplicated.length,
    lost: lost.length,
    ...own.figures,
  };
  console.log();
  for (const [name, figure] of Object.entries(figures)) console.log(`${name.padEnd(24)}${String(figure).padStart(8)}`);

  const failures = [...own.failures];
  const wronglyParked = ledger.ids('parked').filter((id) => !failsAlways(Number(id)));
  for (const [ids, what] of [
    [lost, 'were confirmed, but neither handled nor parked'],
    [hanging, 'were sent, and the send never settled'],
    [ghosts, 'arrived, although their send was rejected as not sent'],
    [wronglyParked, 'were parked, although their handler would have succeeded'],
    ...findings,
  ] satisfies Finding[]) {
    if (ids.length > 0) failures.push(`${ids.length} messages ${what}, such as ${ids.slice(0, 5).join(', ')}.`);
  }
  for (const [name, count] of Object.entries(faults)) if (count === 0) failures.push(`No ${name} struck.`);

  if (failures.length === 0) rmSync(folder, { recursive: true });
  else console.error(`\nFAILED\n${failures.join('\n')}\nThe ledger and the logs are in ${folder}`);
  // A cluster that was still booting at the time limit would hold the process.
  return process.exit(failures.length === 0 ? 0 : 1);
}
