import { HelperQueues } from '#internal';
import { count, queueStatus } from '#operations';
import { needBroker } from './broker.js';
import { readSetUp, type SetUpOptions } from './set-up.js';
import { Exit, print, printJson, table } from './terminal.js';

const COLUMNS = ['ready', 'unacked', 'total', 'consumers', 'waiting', 'parked'] as const;

export async function status(names: string[], options: SetUpOptions & { json?: boolean }): Promise<number> {
  const setUp = await readSetUp(options);
  await using broker = needBroker(options, setUp);
  const report = await queueStatus(broker, setUp, names);
  const { queues, delayed, unroutable, notes } = report;
  if (options.json) printJson(report);
  else {
    print([
      ...table(
        ['queue', ...COLUMNS],
        queues.map((row) => [row.name, ...COLUMNS.map((column) => row[column])]),
      ),
      ...(delayed ? [`Delayed in this virtual host: ${count(delayed, 'message')}.`] : []),
      ...(unroutable ? [`In ${HelperQueues.unroutable}: ${count(unroutable, 'message')}.`] : []),
      ...notes,
    ]);
  }
  return queues.some((row) => row.exists === false) ? Exit.problem : Exit.ok;
}
