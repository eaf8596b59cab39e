import { useRead } from '../api.js';
import { count, visible } from '../format.js';
import { Badge, Notice } from '../parts/notice.js';
import { linkTo } from '../route.js';

/** Read once, since each read of a parking queue counts as a delivery. */
export function ParkedInstances({ saga, only }: { saga: string; only?: string }) {
  const { data, error } = useRead('parkedSagas', { saga });
  if (error) return <Notice tone="warn">Its parked messages cannot be read. {visible(error)}</Notice>;
  const rows = data?.parked.filter(({ key }) => only === undefined || key === only);
  return rows?.length ? (
    <ul class="panel messages" aria-label="Instances with a parked message">
      {rows.map(({ key, queue, ref, count: parked }) => (
        <li key={key}>
          <div class="grow">
            <a href={linkTo('sagas', { saga, key })}>{visible(key)}</a> <Badge tone="bad">has parked</Badge>
          </div>
          <small>
            <a href={linkTo('parked', parked > 1 ? { queue, search: key } : { queue, message: ref })}>
              {count(parked, 'parked message')}
            </a>
          </small>
        </li>
      ))}
    </ul>
  ) : null;
}
