import { FigureCell, Head, NameCell } from './cells.js';
import { ranked } from './troubles.js';
import type { Overview, QueueRow } from './use-overview.js';

/** What a stream holds is no backlog, and it counts no consumers. */
export function Streams({ overview, streams }: { overview: Overview; streams: readonly QueueRow[] }) {
  const { rows, heading } = ranked(streams, 'stream', overview);
  return (
    <>
      <h2>{heading}</h2>
      <table class="cards">
        <Head name="Stream" figures={['retained']} />
        <tbody>
          {rows.map(({ row, troubles }) => (
            <tr key={row.name}>
              <NameCell
                row={row}
                troubles={troubles}
                listeners={overview.listeners.filter(({ queues }) => queues.includes(row.name))}
              />
              <FigureCell label="retained" value={row.retained} />
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
