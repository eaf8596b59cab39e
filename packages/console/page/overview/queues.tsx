import { Trend } from '../parts/trend.js';
import { FigureCell, Head, NameCell, ParkedCell } from './cells.js';
import { ranked } from './troubles.js';
import type { Overview, QueueRow } from './use-overview.js';
import { useTable } from './use-table.js';

const COUNTS = ['consumers', 'ready', 'unacked', 'waiting'] as const;
const FIGURES = [...COUNTS, 'parked'] as const;

export function Queues({ overview, queues }: { overview: Overview; queues: readonly QueueRow[] }) {
  const { rows: all, heading } = ranked(queues, 'queue', overview);
  const { rows, controls } = useTable(all, FIGURES, 'queues');
  const hasRates = queues.some(({ rates }) => rates);
  return (
    <>
      <h2>{heading}</h2>
      {controls}
      <table class="cards">
        <Head name="Queue" figures={hasRates ? [...FIGURES, 'in/s', 'out/s'] : FIGURES} trend="Ready" />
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
              {hasRates && <FigureCell label="in/s" value={row.rates && Math.round(row.rates.in * 10) / 10} />}
              {hasRates && <FigureCell label="out/s" value={row.rates && Math.round(row.rates.out * 10) / 10} />}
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
