import { useEffect, useState } from 'preact/hooks';
import { useRead } from '../api.js';
import { count, number, visible } from '../format.js';
import { Meter } from '../parts/meter.js';
import { Notice } from '../parts/notice.js';
import { linkTo } from '../route.js';
import { labelOf } from './group.js';
import { matchesIn } from './list.js';

const ROWS = 10;

/** Searches the parking queues, one after the other. It covers those that had messages when it began. */
export function Everywhere({ queues: given, search }: { queues: readonly string[]; search: string }) {
  const [queues] = useState(given);
  const [searched, setSearched] = useState(0);
  return (
    <>
      <h2>
        Searched {searched} of {count(queues.length, 'parking queue')}{' '}
        <small>
          <a href={linkTo('parked')}>End the search</a>
        </small>
      </h2>
      {queues.slice(0, searched + 1).map((queue, index) => (
        <Matches key={queue} queue={queue} search={search} onEnd={() => setSearched(index + 1)} />
      ))}
    </>
  );
}

function Matches({ queue, search, onEnd }: { queue: string; search: string; onEnd: () => void }) {
  const { data, error, isLoading } = useRead('parked', { queue, search });
  useEffect(() => (isLoading ? undefined : onEnd()), [isLoading]);
  const rows = data?.groups.flatMap(({ messages }) => messages).slice(0, ROWS) ?? [];
  return (
    <section class="panel group">
      <header>
        <a class="grow" href={linkTo('parked', { queue, search })}>
          <b class="amount">{number(data && matchesIn(data))}</b>
          <span>{visible(queue)}</span>
        </a>
        {isLoading && data && <Meter verb="Read" value={data.read} max={data.total} />}
        {error && <Notice tone="bad">Not searched. {visible(error)}</Notice>}
      </header>
      {rows.length > 0 && (
        <ul class="messages">
          {rows.map((row) => (
            <li key={row.position}>
              <div class="grow">
                <a href={linkTo('parked', { queue, search, message: row.ref })}>{labelOf(row)}</a>
                <small class="own-error">{visible(row.error)}</small>
              </div>
              <small>Found in the {visible(row.matchedIn!)}</small>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
