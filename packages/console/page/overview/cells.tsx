// What the overview's tables share.
import { count, number, visible } from '../format.js';
import { Badge } from '../parts/notice.js';
import { linkTo } from '../route.js';

import type { Concern, Row } from './use-overview.js';

export function Head({ name, figures, trend }: { name: string; figures: readonly string[]; trend?: string }) {
  return (
    <thead>
      <tr>
        <th>{name}</th>
        {figures.map((figure) => (
          <th key={figure} class="figure">
            {figure}
          </th>
        ))}
        {trend && <th>{trend} trend</th>}
      </tr>
    </thead>
  );
}

interface NameProps {
  readonly row: Row;
  readonly troubles: readonly Concern[];
  readonly listeners: readonly { readonly id: string }[];
}

export function NameCell({ row, troubles, listeners }: NameProps) {
  const focus = `${'reader' in row ? 'reader' : 'queue'}:${row.name}`;
  return (
    <th scope="row">
      <a href={linkTo('topology', { focus })}>{visible(row.name)}</a>
      {troubles.map(({ severity, label }, index) => (
        <Badge key={index} tone={severity}>
          {' '}
          {label}
        </Badge>
      ))}
      {listeners.length > 0 && (
        <small>
          {listeners.length > 1 ? 'Listeners' : 'Listener'}: {listeners.map(({ id }) => visible(id)).join(', ')}
        </small>
      )}
    </th>
  );
}

export function FigureCell({ label, value }: { label: string; value: number | null | undefined }) {
  return (
    <td class={value ? 'figure' : 'figure faint'} data-label={label}>
      {number(value)}
    </td>
  );
}

export function ParkedCell({ row: { name, parked } }: { row: Row }) {
  if (!parked) return <FigureCell label="parked" value={parked} />;
  return (
    <td class="figure" data-label="parked">
      <a
        class="alarm"
        href={linkTo('parked', { queue: name })}
        aria-label={`${count(parked, 'parked message')} of ${visible(name)}`}
      >
        {number(parked)}
      </a>
    </td>
  );
}
