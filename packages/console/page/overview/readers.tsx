import { Trend } from '../parts/trend.js';
import { FigureCell, Head, NameCell, ParkedCell } from './cells.js';
import { ranked } from './troubles.js';
import type { Overview, ReaderRow } from './use-overview.js';
import { useTable } from './use-table.js';

const FIGURES = [
  ['position', 'position'],
  ['last offset', 'lastOffset'],
  ['behind', 'behind'],
  ['replays', 'replays'],
] as const;

/** The named readers of streams. */
export function Readers({ overview, readers }: { overview: Overview; readers: readonly ReaderRow[] }) {
  const { rows: all, heading } = ranked(readers, 'stream reader', overview);
  const { rows, controls } = useTable(all, ['behind', 'replays', 'parked'], 'readers');
  return (
    <>
      <h2>{heading}</h2>
      {controls}
      <table class="cards">
        <Head name="Reader" figures={[...FIGURES.map(([label]) => label), 'parked']} trend="Behind" />
        <tbody>
          {rows.map(({ row, troubles }) => (
            <tr key={row.name}>
              <NameCell row={row} troubles={troubles} listeners={listenersOf(row, overview)} />
              {FIGURES.map(([label, key]) => (
                <FigureCell key={key} label={label} value={row[key]} />
              ))}
              <ParkedCell row={row} />
              <td>
                <Trend
                  label="Behind"
                  values={overview.history.get(row.name)!.map((each) => ('behind' in each && each.behind) || 0)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function listenersOf({ name }: ReaderRow, { listeners }: Overview) {
  return listeners.filter(({ readers }) => readers.includes(name));
}
