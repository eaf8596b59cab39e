import type { Reading } from '../api.js';
import { number, visible } from '../format.js';
import { type Overview, rowsOf } from '../overview/use-overview.js';
import { Search } from '../parts/search.js';
import { Trend } from '../parts/trend.js';
import { View } from '../parts/view.js';
import { go, linkTo } from '../route.js';
import { Everywhere } from './everywhere.js';
import { UNMATCHED } from './questions.js';

/** The queues and the readers of streams that have parked messages. */
export function ParkedQueuesView({ reading, search }: { reading: Reading<Overview>; search: string | undefined }) {
  const tools = (
    <div class="tools">
      <Search label="Search all parking queues" value={search} onSearch={(text) => go('parked', { search: text })} />
    </div>
  );
  return (
    <View title="Parked messages" reading={reading} isLive tools={tools}>
      {({ status, history }) => {
        const rows =
          status &&
          [...rowsOf(status), { name: UNMATCHED, parked: status.unmatched }]
            .filter((row) => row.parked || 'isBeingRead' in row)
            .sort((a, b) => b.parked! - a.parked!);
        if (rows && search) return <Everywhere key={search} search={search} queues={rows.map(({ name }) => name)} />;
        if (!rows?.length) return rows && <p class="empty">Nothing is parked.</p>;
        return (
          <ul class="choices">
            {rows.map(({ name, parked }) => (
              <li key={name}>
                <a href={linkTo('parked', { queue: name })}>
                  <b class="amount">{number(parked)}</b>
                  <span class="grow">{visible(name)}</span>
                  <Trend label="Parked" values={history.get(name)?.map((row) => row.parked ?? 0) ?? [parked!]} />
                </a>
              </li>
            ))}
          </ul>
        );
      }}
    </View>
  );
}
