import { HelperQueues } from '#internal';
import { concernsOf, count, masked, outboxIn, queueStatus, sagasIn, sightOfPlugins } from '#operations';
import { needBroker } from './broker.js';
import { readSetUp, type SetUpOptions } from './set-up.js';
import { Exit, print, printJson, table } from './terminal.js';

const COLUMNS = ['ready', 'unacked', 'total', 'consumers', 'waiting', 'parked'] as const;

export async function status(names: string[], options: SetUpOptions & { json?: boolean }): Promise<number> {
  const setUp = await readSetUp(options);
  await using broker = needBroker(options, setUp);
  const report = await queueStatus(broker, setUp, names);
  const { queues, readers, delayed, unroutable, unmatched, problems, notes } = report;
  const database = await sightOfPlugins(outboxIn(setUp?.plugins), sagasIn(setUp?.plugins));
  const hasAlarm = problems.length === 0 && (await (await broker.management([]))?.hasAlarm());
  const attention = concernsOf({ status: report, setUp, hasAlarm, ...database }).map((each) => ({
    ...each,
    detail: masked(each.detail),
  }));
  if (options.json) printJson({ ...report, attention });
  else {
    print([
      ...tablesOf(report).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines)),
      ...(delayed ? [`Delayed in this virtual host: ${count(delayed, 'message')}.`] : []),
      ...(unroutable ? [`In ${HelperQueues.unroutable}: ${count(unroutable, 'message')}.`] : []),
      ...(unmatched ? [`In ${HelperQueues.unmatched}: ${count(unmatched, 'message')}.`] : []),
      ...problems.map((problem) => `Problem: ${problem}`),
      ...notes,
      ...attention
        // Those are the problems above.
        .filter(({ kind, label }) => kind !== 'broker' || label !== 'not seen')
        .map(({ kind, name, label, detail }) => `Attention: ${name || kind}, ${label}. ${detail}`),
    ]);
  }
  const isMissing = [...queues, ...readers].some((row) => row.exists === false);
  return isMissing || problems.length > 0 ? Exit.problem : Exit.ok;
}

/** A stream has a table of its own: what it holds is no backlog, and it counts no consumers. */
function tablesOf({ queues, readers }: Awaited<ReturnType<typeof queueStatus>>): string[][] {
  const plain = queues.filter(({ type }) => !type).map((row) => [row.name, ...COLUMNS.map((column) => row[column])]);
  const streams = queues.filter(({ type }) => type).map(({ name, retained }) => [name, retained ?? null]);
  const partitions = queues.flatMap(({ name, partitions: all }) => {
    if (!all?.length) return [];
    const fullest = all.reduce((most, each) => (each.ready > most.ready ? each : most));
    return [[name, all.length, all.filter(({ consumers }) => consumers > 0).length, fullest.partition, fullest.ready]];
  });
  const positions = readers.map(({ name, active, position, lastOffset, behind, replays, parked }) => [
    name,
    active === null ? '-' : active ? 'yes' : 'no',
    position,
    lastOffset,
    behind,
    replays,
    parked,
  ]);
  return [
    ...(plain.length > 0 || streams.length === 0 ? [table(['queue', ...COLUMNS], plain)] : []),
    ...(partitions.length > 0
      ? [table(['partitioned', 'partitions', 'consumed', 'fullest', 'ready there'], partitions)]
      : []),
    ...(streams.length > 0 ? [table(['stream', 'retained'], streams)] : []),
    ...(positions.length > 0
      ? [table(['reader', 'active', 'position', 'last', 'behind', 'replays', 'parked'], positions)]
      : []),
  ];
}
