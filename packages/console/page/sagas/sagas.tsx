import { useRead } from '../api.js';
import { count, visible } from '../format.js';
import { Badge, Notes } from '../parts/notice.js';
import { Search } from '../parts/search.js';
import { Time } from '../parts/time.js';
import { View } from '../parts/view.js';
import { go, linkTo } from '../route.js';
import { ParkedInstances } from './parked-instances.js';

const INTERVAL = 5000;

/** The instances that have not ended. */
export function SagasView() {
  return (
    <View title="Sagas" reading={useRead('sagas', {}, { every: INTERVAL })} isLive>
      {({ sagas }) =>
        sagas.map(({ name, instances, hasMore }) => (
          <section key={name}>
            <h2>{visible(name)}</h2>
            <div class="tools">
              <Search
                label={`Find an instance of ${name} by its key`}
                value=""
                maxLength={160}
                onSearch={(key) => go('sagas', { saga: name, key })}
              />
            </div>
            <ParkedInstances saga={name} />
            {instances.length === 0 ? (
              <p class="empty">No instance is open.</p>
            ) : (
              <ul class="panel messages">
                {instances.map(({ key, status, updatedAt, timers, held }) => (
                  <li key={key}>
                    <div class="grow">
                      <a href={linkTo('sagas', { saga: name, key })}>{visible(key)}</a>{' '}
                      <Badge tone={status === 'waiting' ? 'warn' : 'plain'}>{status}</Badge>
                    </div>
                    <small>
                      {count(timers.length, 'timer')} · {count(held, 'held message')} · last step{' '}
                      <Time at={updatedAt} />
                    </small>
                  </li>
                ))}
              </ul>
            )}
            <Notes notes={hasMore ? ['These have been idle for longest. Search for the key of any other.'] : []} />
          </section>
        ))
      }
    </View>
  );
}
