import { Trend } from '../parts/trend.js';
import { FigureCell, Head, NameCell, ParkedCell } from './cells.js';
import { ranked } from './troubles.js';
import type { Overview, QueueRow } from './use-overview.js';

const COUNTS = ['consumers', 'ready', 'unacked', 'waiting'] as const;

export function Queues({ overview, queues }: { overview: Overview; queues: readonly QueueRow[] }) {
  const { rows, heading } = ranked(queues, 'queue', overview);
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
