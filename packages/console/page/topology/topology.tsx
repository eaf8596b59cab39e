import { useMemo } from 'preact/hooks';
import { type Data, useRead } from '../api.js';
import { count, number, visible } from '../format.js';
import type { Concern, Row } from '../overview/use-overview.js';
import { Notes } from '../parts/notice.js';
import { Search } from '../parts/search.js';
import { View } from '../parts/view.js';
import { go, linkTo, type Params } from '../route.js';
import { around, layOut, NODE_HEIGHT, partsOf, type Topology } from './layout.js';

/** More would take seconds to lay out, and could not be read. */
const MAX_NODES = 600;

interface Props {
  readonly params: Params;
  readonly rows: readonly Row[];
  readonly concerns: readonly Concern[];
}

export function TopologyView({ params, rows, concerns }: Props) {
  const reading = useRead('topology', { key: params.search ?? '' });
  const tools = (
    <div class="tools">
      <Search
        label="Find a name or a routing key"
        value={params.search}
        onSearch={(search) => go('topology', { search })}
      />
      {(params.focus ?? params.search) && <a href={linkTo('topology')}>Show all</a>}
    </div>
  );
  return (
    <View title="Topology" reading={reading} tools={tools}>
      {(data) => (
        <>
          <Pictures whole={data} params={params} rows={rows} concerns={concerns} />
          <Notes
            notes={['Select a box to see only its routes. Retry, delay and parking queues are hidden.', ...data.notes]}
          />
        </>
      )}
    </View>
  );
}

function Pictures({ whole, params: { focus, search }, rows, concerns }: Props & { whole: Data<'topology'> }) {
  const { size, pictures } = useMemo(() => {
    const isWanted = ({ id, name }: Topology['nodes'][number]) =>
      focus ? id === focus : whole.reached.includes(id) || name.toLowerCase().includes(search!.toLowerCase());
    const shown =
      (focus ?? search)
        ? around(
            whole.nodes.filter(isWanted).map(({ id }) => id),
            whole,
          )
        : whole;
    return { size: shown.nodes.length, pictures: shown.nodes.length > MAX_NODES ? [] : partsOf(shown).map(layOut) };
  }, [whole, focus, search]);
  if (size === 0) return <p class="empty">Nothing has that name, and as a routing key it reaches no queue.</p>;
  if (pictures.length === 0) return <p class="empty">{number(size)} boxes are too many to draw. Search for a name.</p>;
  const rowsById = new Map(rows.map((row) => [`${'reader' in row ? 'reader' : 'queue'}:${row.name}`, row]));
  return (
    <div class="pictures">
      {pictures.map(({ width, height, nodes, edges }) => (
        <svg
          key={nodes[0]!.id}
          width={width}
          height={height}
          role="group"
          aria-label={`The routes around ${visible(nodes[0]!.name)}`}
        >
          {edges.map(({ from, to, path }) => (
            <path key={JSON.stringify([from, to])} class="edge" d={path} />
          ))}
          {edges.map(
            ({ from, to, label, labels, x, y }) =>
              label && (
                <text key={JSON.stringify([from, to])} class="label" x={x} y={y! - 5}>
                  <title>{visible(labels.join('\n'))}</title>
                  {label}
                </text>
              ),
          )}
          {nodes.map((node) => (
            <Box
              key={node.id}
              node={node}
              row={rowsById.get(node.id)}
              concern={concerns.find(({ kind, name }) => `${kind}:${name}` === node.id)}
              isFocused={node.id === focus}
            />
          ))}
        </svg>
      ))}
    </div>
  );
}

function Box({
  node,
  row,
  concern,
  isFocused,
}: {
  node: ReturnType<typeof layOut>['nodes'][number];
  row?: Row;
  concern?: Concern;
  isFocused: boolean;
}) {
  const { id, kind, name, type, text, x, y, width } = node;
  const left = x - width / 2;
  // With no management API, only the overview may have found out.
  const isStream = kind === 'queue' && (type === 'stream' || (!!row && 'retained' in row));
  const noun = isStream ? 'stream' : kind;
  const detail = row?.parked
    ? `${number(row.parked)} parked`
    : concern
      ? concern.label
      : `${isStream ? '' : visible(type ?? '')} ${noun}`.trim();
  const classes = ['node', noun, concern ? 'troubled' : '', isFocused ? 'focused' : ''].join(' ');
  return (
    <a
      class={classes}
      href={linkTo('topology', { focus: id })}
      aria-label={`${noun} ${visible(name)}${row?.parked ? `, ${count(row.parked, 'parked message')}` : ''}`}
    >
      <title>{visible(name)}</title>
      <rect x={left} y={y - NODE_HEIGHT / 2} width={width} height={NODE_HEIGHT} rx={kind === 'exchange' ? 16 : 5} />
      <text class="name" x={left + 12} y={y - 2}>
        {text}
      </text>
      <text class="detail" x={left + 12} y={y + 12}>
        {detail}
      </text>
    </a>
  );
}
