import { declare, isRefusal, type Link, quote, ReplyCode, returnDeclarations } from '#internal';
import { countsOf } from '../broker.js';
import { count, print, printJson, tell } from '../terminal.js';
import { DeadLetters, type DlqOptions } from './dead-letters.js';
import { overflowRisk } from './length-limit.js';

export async function replay(queue: string, options: DlqOptions & { dryRun?: boolean }): Promise<number> {
  const { dryRun = false, limit } = options;
  await using letters = await DeadLetters.open(queue, options);
  const counts = await countsOf(letters.link, queue).catch((error: unknown) => {
    // Some versions let only those look who have permissions on the queue, which a replay does not need.
    if (!isRefusal(error, ReplyCode.accessRefused)) throw error;
    return { ready: 0 };
  });
  if (!counts)
    throw new Error(
      `The queue ${quote(queue)} does not exist, so nothing can go back to it. Start its application first.`,
    );
  const risk = overflowRisk(queue, await letters.factsOf(queue), { ready: counts.ready, parked: letters.total, limit });
  if (risk && !dryRun) throw new Error(`Nothing was replayed. ${risk}`);
  if (risk) tell(`A replay would be refused. ${risk}`);
  if (!dryRun && letters.total > 0) await openWayBack(letters.link, queue, letters.source?.checked.options.declare);
  const { report, remarks, removed, code } = await letters.sweep(
    (message) => (dryRun ? 'keep' : message.replayTo(queue)),
    { limit },
  );
  const what = dryRun ? `Would replay ${count(report.matched, 'message')}` : `Replayed ${count(removed, 'message')}`;
  if (options.json) printJson({ ...report, dryRun, replayed: removed });
  else print([`${what} from ${quote(report.from)} to ${quote(queue)}.`, ...remarks]);
  return code;
}

async function openWayBack(link: Link, queue: string, mayDeclare = true): Promise<void> {
  const { exchanges, bindings } = returnDeclarations(queue, {
    owner: 'a replay',
    mode: mayDeclare ? 'if-missing' : 'check',
  });
  await declare(link, { exchanges });
  await declare(link, { bindings }).catch((error: unknown) => {
    // It may well be bound already. If it is not, the copies come back, and their originals stay.
    if (!isRefusal((error as Error).cause, ReplyCode.accessRefused)) throw error;
  });
}
