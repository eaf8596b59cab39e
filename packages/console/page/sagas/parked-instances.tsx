import { useRead } from '../api.js';
import { count, number, visible } from '../format.js';
import { Badge, Notes, Notice } from '../parts/notice.js';
import { linkTo } from '../route.js';

/** With `only`, each parked message of that instance. It reads once, since a read of a parking queue counts as a delivery. */
export function ParkedInstances({ saga, only }: { saga: string; only?: string }) {
  const { data, error } = useRead('parkedSagas', { saga, key: only ?? '' });
  if (error) return <Notice tone="warn">Its parked messages cannot be read. {visible(error)}</Notice>;
  if (!data?.keys.length) return null;
  const { queue, keys, hasMore } = data;
  return (
    <>
      <ul class="panel messages" aria-label="Instances with a parked message">
        {keys.map(({ key, refs, count: parked }) => (
          <li key={key}>
            <div class="grow">
              <a href={linkTo('sagas', { saga, key })}>{visible(key)}</a> <Badge tone="bad">has parked</Badge>
            </div>
            {only !== undefined && parked > 1 ? (
              refs.map((ref, index) => (
                <a key={index} href={linkTo('parked', { queue, message: ref })}>
                  Message {index + 1} of {number(parked)}
                </a>
              ))
            ) : (
              <a href={parked > 1 ? linkTo('sagas', { saga, key }) : linkTo('parked', { queue, message: refs[0] })}>
                {count(parked, 'parked message')}
              </a>
            )}
          </li>
        ))}
      </ul>
      <Notes notes={hasMore ? ['More instances have a parked message. Search for the key of any other.'] : []} />
    </>
  );
}
