import { Trend } from '../parts/trend.js';
import { FigureCell, Head, NameCell, ParkedCell } from './cells.js';
import { parkingTrouble, ranked, type Trouble } from './troubles.js';
import type { Overview, ReaderRow } from './use-overview.js';

const FIGURES = [
  ['position', 'position'],
  ['last offset', 'lastOffset'],
  ['behind', 'behind'],
  ['replays', 'replays'],
] as const;

/** The named readers of streams. */
export function Readers({ overview, readers }: { overview: Overview; readers: readonly ReaderRow[] }) {
  const { rows, heading } = ranked(readers, 'stream reader', (row) => troublesOf(row, overview));
  return (
    <>
      <h2>{heading}</h2>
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

function troublesOf(row: ReaderRow, overview: Overview): (Trouble | false)[] {
  const ids = new Set(listenersOf(row, overview).map(({ id }) => id));
  const own =
    overview.application?.health.listeners.filter(({ id, queues }) => ids.has(id) && queues.includes(row.stream)) ?? [];
  const isPaused = own.some(({ paused }) => paused);
  const hasWork = !!row.behind || !!row.replays;
  return [
    row.exists === false && { tone: 'bad', text: 'missing' },
    own.some(({ status }) => status === 'down') && { tone: 'bad', text: 'listener down' },
    isPaused && { tone: 'bad', text: 'paused' },
    !isPaused && !!row.exists && !row.active && { tone: hasWork ? 'bad' : 'plain', text: 'not running' },
    !!row.overtaken && { tone: 'bad', text: 'overtaken' },
    !!row.pastEnd && { tone: 'warn', text: 'past the end' },
    parkingTrouble(row, overview),
  ];
}
