import type { ComponentChildren } from 'preact';
import { useRead } from '../api.js';
import { visible } from '../format.js';
import { Badge } from '../parts/notice.js';
import { Time } from '../parts/time.js';
import { View } from '../parts/view.js';
import { linkTo } from '../route.js';
import { ParkedInstances } from './parked-instances.js';

export function InstanceView({ saga, id }: { saga: string; id: string }) {
  const back = { href: linkTo('sagas'), text: 'All sagas' };
  return (
    <View
      title={visible(`${saga} ${id}`)}
      back={back}
      reading={useRead('saga', { saga, key: id })}
      tools={<ParkedInstances saga={saga} only={id} />}
    >
      {({ instance, ignoredQueue }) => {
        if (!instance) return <p class="empty">It has not begun, or has ended and is forgotten.</p>;
        const { status, outcome, state, timers, held, history } = instance;
        return (
          <>
            <p>
              <Badge tone={status === 'waiting' ? 'warn' : 'plain'}>{status}</Badge>{' '}
              {outcome !== null && outcome !== status && `as ${visible(outcome)}`}
            </p>
            {state !== null && (
              <>
                <h2>State</h2>
                <pre tabIndex={0} aria-label="State">
                  {visible(JSON.stringify(state, null, 2))}
                </pre>
              </>
            )}
            <Entries
              title="Timers"
              entries={timers.map(({ name, dueAt }) => [
                name,
                <>
                  due <Time at={dueAt} />
                </>,
              ])}
            />
            <Entries
              title="Held"
              entries={held.map(({ message, messageId, until }) => [
                `${message} (${messageId})`,
                <>
                  until <Time at={until} />
                </>,
              ])}
            />
            <Entries
              title="Timeline"
              entries={history.map(({ at, message, action, sent, outcome: ended }) => [
                [
                  `${message}: ${action}`,
                  sent.length > 0 && `sent ${sent.join(', ')}`,
                  ended !== null && (ended === 'ended' ? ended : `ended as ${ended}`),
                ]
                  .filter(Boolean)
                  .join('; '),
                <Time at={at} />,
              ])}
            />
            {history.some(({ action }) => action === 'ignored') && (
              <p>
                <a href={linkTo('parked', { queue: ignoredQueue })}>The saga's ignored messages</a>
              </p>
            )}
          </>
        );
      }}
    </View>
  );
}

function Entries({ title, entries }: { title: string; entries: readonly (readonly [string, ComponentChildren])[] }) {
  return entries.length === 0 ? null : (
    <>
      <h2>{title}</h2>
      <ul class="panel messages">
        {entries.map(([text, time], index) => (
          <li key={index}>
            <div class="grow">{visible(text)}</div>
            <small>{time}</small>
          </li>
        ))}
      </ul>
    </>
  );
}
