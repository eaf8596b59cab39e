import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Data, useRead } from './api.js';
import { number, visible } from './format.js';
import { OutboxView } from './outbox/outbox.js';
import { OverviewView } from './overview/overview.js';
import { rowsOf, useOverview } from './overview/use-overview.js';
import { ParkedView } from './parked/parked.js';
import { ParkedQueuesView } from './parked/queues.js';
import { Badge, Notice } from './parts/notice.js';
import { linkTo, useRoute } from './route.js';
import { InstanceView } from './sagas/instance.js';
import { SagasView } from './sagas/sagas.js';
import { TopologyView } from './topology/topology.js';

const RETRY_INTERVAL = 2000;

function Page() {
  const { data: about, error, isLoading, reload } = useRead('about');
  useEffect(() => {
    if (!about && !isLoading) setTimeout(reload, RETRY_INTERVAL);
  }, [isLoading]);
  if (about) return <Console about={about} />;
  return <main>{error && <Notice tone="bad">{visible(error)}</Notice>}</main>;
}

function Console({ about }: { about: Data<'about'> }) {
  const { view, params } = useRoute();
  const overview = useOverview();
  const rows = rowsOf(overview.data?.status);
  const parked = rows.reduce((total, row) => total + (row.parked ?? 0), 0);
  const ofQueue = rows.find(({ name }) => name === params.queue);
  const parkedNow = ofQueue && { count: ofQueue.parked ?? 0, isBeingRead: 'isBeingRead' in ofQueue, at: overview.at! };
  const views = new Map([
    ['overview', { name: 'Overview', content: <OverviewView reading={overview} canWrite={about.allowsWrites} /> }],
    [
      'topology',
      {
        name: 'Topology',
        content: <TopologyView params={params} rows={rows} concerns={overview.data?.concerns ?? []} />,
      },
    ],
    [
      'parked',
      {
        name: 'Parked',
        content: params.queue ? (
          <ParkedView key={params.queue} params={params} canWrite={about.allowsWrites} parkedNow={parkedNow} />
        ) : (
          <ParkedQueuesView reading={overview} search={params.search} />
        ),
      },
    ],
  ]);
  if (about.hasOutbox) views.set('outbox', { name: 'Outbox', content: <OutboxView canWrite={about.allowsWrites} /> });
  if (overview.data?.hasSagas)
    views.set('sagas', {
      name: 'Sagas',
      content: params.saga && params.key ? <InstanceView saga={params.saga} id={params.key} /> : <SagasView />,
    });
  const current = views.has(view) ? view : 'overview';
  return (
    <>
      <header class="top">
        <b class="brand">Leveret</b>
        <nav aria-label="Views">
          {[...views].map(([key, { name }]) => (
            <a key={key} href={linkTo(key)} aria-current={key === current ? 'page' : undefined}>
              {name}
              {key === 'parked' && parked > 0 && <Badge tone="warn">{number(parked)}</Badge>}
            </a>
          ))}
        </nav>
        <small>
          {visible(about.broker)} · {visible(about.virtualHost)}
          {!about.allowsWrites && <Badge tone="plain">read-only</Badge>}
        </small>
      </header>
      <main>{views.get(current)!.content}</main>
    </>
  );
}

render(<Page />, document.body);
