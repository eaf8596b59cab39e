import type { Reading } from '../api.js';
import { count } from '../format.js';

import { Notes } from '../parts/notice.js';
import { View } from '../parts/view.js';

import { Application } from './application.js';
import { Attention } from './attention.js';
import { Queues } from './queues.js';
import { Readers } from './readers.js';
import { Streams } from './streams.js';
import type { Overview, Status } from './use-overview.js';

export function OverviewView({ reading, canWrite }: { reading: Reading<Overview>; canWrite: boolean }) {
  const application = reading.data?.application;
  // It comes from the process, so it stays current while the broker is unreachable.
  const tools = (
    <>
      <Attention concerns={reading.data?.concerns ?? []} canWrite={canWrite} />
      {application && <Application application={application} />}
    </>
  );
  return (
    <View title="Overview" reading={reading} isLive tools={tools}>
      {(overview) => overview.status && <Tables overview={overview} status={overview.status} />}
    </View>
  );
}

function Tables({ overview, status }: { overview: Overview; status: Status }) {
  const queues = status.queues.filter(({ type }) => !type);
  const streams = status.queues.filter(({ type }) => type);
  const notes = [
    ...(status.delayed ? [`Delayed in this virtual host: ${count(status.delayed, 'message')}.`] : []),
    ...status.notes,
  ];
  if (status.queues.length === 0) return <p class="empty">There are no queues.</p>;
  return (
    <section>
      {queues.length > 0 && <Queues overview={overview} queues={queues} />}
      {status.readers.length > 0 && <Readers overview={overview} readers={status.readers} />}
      {streams.length > 0 && <Streams overview={overview} streams={streams} />}
      <Notes notes={notes} />
    </section>
  );
}
