import { useState } from 'preact/hooks';
import { Trend } from '../parts/trend.js';
import { FigureCell, Head, NameCell, ParkedCell } from './cells.js';
import { ranked } from './troubles.js';
import type { Overview, QueueRow } from './use-overview.js';

const COUNTS = ['consumers', 'ready', 'unacked', 'waiting'] as const;
const FIGURES = [...COUNTS, 'parked'] as const;
/** Fewer queues are seen at a glance. */
const MANY = 10;

export function Queues({ overview, queues }: { overview: Overview; queues: readonly QueueRow[] }) {
  const [filter, setFilter] = useState('');
  const [order, setOrder] = useState<(typeof FIGURES)[number] | ''>('');
  const { rows: all, heading } = ranked(queues, 'queue', overview);
  const rows = all.filter(({ row }) => row.name.toLowerCase().includes(filter.trim().toLowerCase()));
  if (order) rows.sort((a, b) => (b.row[order] ?? 0) - (a.row[order] ?? 0));
  const hasRates = queues.some(({ rates }) => rates);
  return (
    <>
      <h2>{heading}</h2>
      {(all.length >= MANY || filter) && (
        <div class="tools">
          <input
            type="search"
            aria-label="Filter queues"
            placeholder="Filter queues"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          <select
            aria-label="Order"
            value={order}
            onChange={(event) => setOrder(event.currentTarget.value as typeof order)}
          >
            <option value="">Trouble first</option>
            {FIGURES.map((name) => (
              <option key={name} value={name}>
                Most {name} first
              </option>
            ))}
          </select>
        </div>
      )}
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
