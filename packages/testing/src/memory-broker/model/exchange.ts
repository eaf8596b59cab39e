import { isDeepStrictEqual } from 'node:util';
import { matchesKey, type WireBinding, type WireExchange } from '#internal';
import type { StoredMessage, Table } from './stored-message.js';

type Matcher = (binding: WireBinding, message: StoredMessage) => boolean;

const MATCHERS: Readonly<Record<string, Matcher>> = {
  direct: ({ key }, { keys }) => keys.includes(key),
  fanout: () => true,
  topic: ({ key }, { keys }) => keys.some((each) => matchesKey(key, each)),
  headers: (binding, { properties }) => matchesHeaders(binding.arguments, properties.headers ?? {}),
};

export const HEADER_MODES: readonly unknown[] = [undefined, 'all', 'any', 'all-with-x', 'any-with-x'];

export function isExchangeType(type: string): boolean {
  return Object.hasOwn(MATCHERS, type);
}

export class Exchange {
  readonly declared: WireExchange;
  bindings: WireBinding[] = [];

  constructor(declared: WireExchange) {
    this.declared = declared;
  }

  bind(binding: WireBinding): void {
    if (!this.bindings.some((each) => isDeepStrictEqual(each, binding))) this.bindings.push(binding);
  }

  matching(message: StoredMessage): WireBinding[] {
    const matches = MATCHERS[this.declared.type]!;
    return this.bindings.filter((binding) => matches(binding, message));
  }
}

function matchesHeaders({ 'x-match': mode = 'all', ...wanted }: Table, headers: Table): boolean {
  const names = Object.keys(wanted).filter((name) => !name.startsWith('x-') || (mode as string).endsWith('-with-x'));
  // A value of null asks only that the header is there.
  const matches = (name: string) =>
    Object.hasOwn(headers, name) && (wanted[name] === null || isDeepStrictEqual(wanted[name], headers[name]));
  return (mode as string).startsWith('all') ? names.every(matches) : names.some(matches);
}
