import type { Reading } from '../api.js';
import { count, number, visible } from '../format.js';
import { Badge, Notes, type Tone } from '../parts/notice.js';
import { Trend } from '../parts/trend.js';
import { View } from '../parts/view.js';
import { linkTo } from '../route.js';
import { Application } from './application.js';
import type { Overview, QueueRow, Status } from './use-overview.js';

interface Trouble {
  readonly tone: Tone;
  readonly text: string;
}

const RANK: Record<Tone, number> = { bad: 2, warn: 1, good: 0, plain: 0 };
const COUNTS = ['consumers', 'ready', 'unacked', 'waiting'] as const;

export function OverviewView({ reading }: { reading: Reading<Overview> }) {
  const application = reading.data?.application;
  // It comes from the process, so it stays current while the broker is away.
  const tools = application && <Application application={application} />;
  return (
    <View title="Overview" reading={reading} isLive tools={tools}>
      {(overview) => overview.status && <Queues overview={overview} status={overview.status} />}
    </View>
  );
}

function Queues({ overview, status }: { overview: Overview; status: Status }) {
  const rows = status.queues
    .map((row) => ({ row, troubles: troublesOf(row, overview) }))
    .map((each) => ({ ...each, rank: Math.max(0, ...each.troubles.map(({ tone }) => RANK[tone])) }))
    .sort((a, b) => b.rank - a.rank || (b.row.parked ?? 0) - (a.row.parked ?? 0));
  const troubled = rows.filter(({ rank }) => rank > 0).length;
  const notes = [
    ...(status.delayed ? [`Delayed in this virtual host: ${count(status.delayed, 'message')}.`] : []),
    ...(status.unroutable ? [`Delayed messages that could not be delivered: ${number(status.unroutable)}.`] : []),
    ...status.notes,
  ];
  if (rows.length === 0) return <p class="empty">There are no queues.</p>;
  return (
    <section>
      <h2>
        {troubled === 0
          ? `${count(rows.length, 'queue')}, all well`
          : `${troubled} of ${count(rows.length, 'queue')} to look at`}
      </h2>
      <table class="cards">
        <thead>
          <tr>
            <th>Queue</th>
            {[...COUNTS, 'parked'].map((name) => (
              <th key={name} class="figure">
                {name}
              </th>
            ))}
            <th>Ready, lately</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ row, troubles }) => (
            <Row key={row.name} row={row} troubles={troubles} overview={overview} />
          ))}
        </tbody>
      </table>
      <Notes notes={notes} />
    </section>
  );
}

function Row({ row, troubles, overview }: { row: QueueRow; troubles: readonly Trouble[]; overview: Overview }) {
  const listeners = overview.listeners.filter(({ queues }) => queues.includes(row.name)).map(({ id }) => visible(id));
  return (
    <tr>
      <th scope="row">
        <a href={linkTo('topology', { focus: `queue:${row.name}` })}>{visible(row.name)}</a>
        {troubles.map(({ tone, text }) => (
          <Badge key={text} tone={tone}>
            {text}
          </Badge>
        ))}
        {listeners.length > 0 && (
          <small>
            {listeners.length > 1 ? 'Listeners' : 'Listener'}: {listeners.join(', ')}
          </small>
        )}
      </th>
      {COUNTS.map((name) => (
        <td key={name} class={row[name] ? 'figure' : 'figure faint'} data-label={name}>
          {number(row[name])}
        </td>
      ))}
      <td class={row.parked ? 'figure' : 'figure faint'} data-label="parked">
        {row.parked ? (
          <a
            class="alarm"
            href={linkTo('parked', { queue: row.name })}
            aria-label={`${count(row.parked, 'parked message')} of ${visible(row.name)}`}
          >
            {number(row.parked)}
          </a>
        ) : (
          number(row.parked)
        )}
      </td>
      <td>
        <Trend label="Ready" values={overview.history.get(row.name)!.map(({ ready }) => ready ?? 0)} />
      </td>
    </tr>
  );
}

function troublesOf(row: QueueRow, { application, history }: Overview): Trouble[] {
  const own = application?.health.listeners.filter(({ queues }) => queues.includes(row.name)) ?? [];
  const isPaused = own.some(({ paused }) => paused);
  const isParking = (row.parked ?? 0) > (history.get(row.name)!.at(-15) ?? history.get(row.name)![0]!).parked!;
  const found: (Trouble | false)[] = [
    row.exists === false && { tone: 'bad', text: 'missing' },
    own.some(({ status }) => status === 'down') && { tone: 'bad', text: 'listener down' },
    isPaused && { tone: 'bad', text: 'paused' },
    !isPaused && row.consumers === 0 && !!row.ready && { tone: 'bad', text: 'no consumer' },
    !!row.parked && (isParking ? { tone: 'bad', text: 'parking now' } : { tone: 'warn', text: 'has parked' }),
  ];
  return found.filter((each) => each !== false);
}
