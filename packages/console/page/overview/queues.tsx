import { Trend } from '../parts/trend.js';
import { FigureCell, Head, NameCell, ParkedCell } from './cells.js';
import { parkingTrouble, ranked, type Trouble } from './troubles.js';
import type { Overview, QueueRow } from './use-overview.js';

const COUNTS = ['consumers', 'ready', 'unacked', 'waiting'] as const;

export function Queues({ overview, queues }: { overview: Overview; queues: readonly QueueRow[] }) {
  const { rows, heading } = ranked(queues, 'queue', (row) => troublesOf(row, overview));
  return (
    <>
      <h2>{heading}</h2>
      <table class="cards">
        <Head name="Queue" figures={[...COUNTS, 'parked']} trend="Ready" />
        <tbody>
          {rows.map(({ row, troubles }) => (
            <tr key={row.name}>
              <NameCell
                row={row}
                troubles={troubles}
                listeners={overview.listeners.filter((each) => each.queues.includes(row.name))}
              />
              {COUNTS.map((name) => (
                <FigureCell key={name} label={name} value={row[name]} />
              ))}
              <ParkedCell row={row} />
              <td>
                <Trend
                  label="Ready"
                  values={overview.history.get(row.name)!.map((each) => ('ready' in each && each.ready) || 0)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function troublesOf(row: QueueRow, overview: Overview): (Trouble | false)[] {
  const own = overview.application?.health.listeners.filter(({ queues }) => queues.includes(row.name)) ?? [];
  const stranded = row.partitions?.filter(({ consumers, ready }) => consumers === 0 && ready > 0).length ?? 0;
  const isPaused = own.some(({ paused }) => paused);
  return [
    row.exists === false && { tone: 'bad', text: 'missing' },
    own.some(({ status }) => status === 'down') && { tone: 'bad', text: 'listener down' },
    isPaused && { tone: 'bad', text: 'paused' },
    !isPaused && row.consumers === 0 && !!row.ready && { tone: 'bad', text: 'no consumer' },
    !isPaused &&
      !!row.consumers &&
      stranded > 0 && { tone: 'bad', text: `${stranded} of ${row.partitions!.length} partitions not consumed` },
    parkingTrouble(row, overview),
  ];
}
