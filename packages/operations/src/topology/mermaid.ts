import { inspect } from 'node:util';
import { printable } from '#internal';
import type { SetUp } from '../set-up.js';

const SHAPES = { exchange: ['{{', '}}'], queue: ['[(', ')]'], listener: ['([', '])'] } as const;

/** The lines of a flowchart: solid for the way of a message, dotted for where it goes when that fails. */
export function mermaidOf({ own, listeners }: SetUp): string[] {
  const nodes: string[] = [];
  const edges = new Set<string>();
  const ids = new Map<string, string>();
  const node = (kind: keyof typeof SHAPES, name: string, detail?: string) => {
    const key = `${kind}:${name}`;
    if (!ids.has(key)) {
      const id = `${kind[0]}${ids.size}`;
      const shown = kind === 'queue' && own.queues.get(name)?.anonymous ? 'temporary' : escape(name);
      ids.set(key, id);
      nodes.push(`${id}${SHAPES[kind][0]}"${shown}${detail ? `<br>${escape(detail)}` : ''}"${SHAPES[kind][1]}`);
    }
    return ids.get(key)!;
  };
  const edge = (from: string, arrow: string, to: string, label = '') =>
    edges.add(`${from} ${arrow}${label && `|"${label}"|`} ${to}`);

  const { exchanges, queues, bindings } = own.all();
  for (const { name, type } of exchanges) node('exchange', name, type);
  for (const { name, arguments: table } of queues) node('queue', name, table['x-queue-type'] as string | undefined);
  for (const { source, target, destination, key, arguments: table } of bindings) {
    const headers = Object.entries(table).map(
      ([name, value]) => `${name}=${typeof value === 'string' ? value : inspect(value)}`,
    );
    const label = [key, ...headers].filter(Boolean).map(escape).join('<br>');
    edge(node('exchange', source), '-->', node(target, destination), label);
  }
  for (const { name, arguments: table } of exchanges) {
    const alternate = table['alternate-exchange'];
    if (typeof alternate === 'string' && alternate)
      edge(node('exchange', name), '-.->', node('exchange', alternate), 'unroutable');
  }
  for (const queue of queues) {
    const { exchange, key } = own.deadLetterOf(queue.name) ?? {};
    const from = node('queue', queue.name);
    if (exchange) edge(from, '-.->', node('exchange', exchange), `dead letters${key ? `<br>${escape(key)}` : ''}`);
    else if (key) edge(from, '-.->', node('queue', key), 'dead letters');
  }
  for (const { id, plans } of listeners) {
    for (const plan of plans) {
      const { stream } = plan;
      const label = stream?.reader === undefined ? '' : `reader ${escape(stream.reader)}`;
      edge(node('queue', plan.name, stream && 'stream'), '-->', node('listener', id), label);
      for (const { name } of plan.parking.queues ?? [])
        edge(node('listener', id), '-.->', node('queue', name), 'parks');
    }
  }
  return ['flowchart LR', ...[...nodes, ...edges].map((line) => `  ${line}`)];
}

/** Spaces too: Mermaid finds "direction TB" even inside quotes. */
function escape(text: string): string {
  return printable(text).replace(/[^\p{L}\p{N}.-]/gu, (char) => `#${char.codePointAt(0)};`);
}
