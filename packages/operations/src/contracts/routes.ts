import { isDeepStrictEqual } from 'node:util';
import { matchesKey, quote } from '#internal';
import type { Route } from './use.js';

const MAX_PATHS = 10_000;

/** Whether every message that travels by `old` also travels by `route`. */
export function carries(route: Route, old: Route): boolean {
  if (route.exchange !== old.exchange) return false;
  if (route.exchangeType === 'fanout') return true;
  if (route.arguments !== undefined && !isDeepStrictEqual(route.arguments, old.arguments)) return false;
  return route.key === old.key || (route.exchangeType !== 'direct' && covers(route.key, old.key));
}

/** Whether one message can travel by both. */
export function meets(a: Route, b: Route): boolean {
  return a.exchange === b.exchange && (a.exchangeType === 'fanout' || overlaps(a.key, b.key));
}

/** Each chain of bindings that one message can follow. Nothing if there are too many. */
export function pathsAlong(bindings: readonly Route[]): Route[][] | undefined {
  const paths = bindings.map((each) => [each]);
  for (const path of paths) {
    const isAhead = (next: Route) =>
      next.exchange === path.at(-1)!.to &&
      path.every((each) => each.exchange !== next.exchange && sharesKeys(each, next));
    paths.push(...bindings.filter(isAhead).map((next) => [...path, next]));
    if (paths.length > MAX_PATHS) return undefined;
  }
  return paths;
}

/** Whether these bindings take all that followed an old path to the same end. `only` narrows that to one kind of message. */
export function replaces(bindings: readonly Route[], path: readonly Route[], only?: Route): boolean {
  const passes = (binding: Route) =>
    [...path, only ?? []].flat().some((old) => {
      if (old.exchange === binding.exchange) return carries(binding, old);
      return carries(binding, { exchange: binding.exchange, key: keysOf(old) });
    });
  const reached = new Set<string | undefined>([path[0]!.exchange]);
  for (const exchange of reached)
    for (const binding of bindings) if (binding.exchange === exchange && passes(binding)) reached.add(binding.to);
  return reached.has(path.at(-1)!.to);
}

/** Whether some routing key passes both. */
export function sharesKeys(a: Route, b: Route): boolean {
  return overlaps(keysOf(a), keysOf(b));
}

/** The pattern of the keys that pass. Fanout and headers exchanges ignore the key, and hashing ones read it as a weight. */
function keysOf({ key, exchangeType, arguments: table }: Route): string {
  if (exchangeType === undefined) return key === '' || table !== undefined ? '#' : key;
  return exchangeType === 'topic' || exchangeType === 'direct' ? key : '#';
}

export function describeRoutes(routes: readonly Route[]): string {
  const texts = routes.map(({ exchange, key, arguments: table }) => {
    const how = table === undefined ? `the key ${quote(key)}` : `the arguments ${JSON.stringify(table)}`;
    return `the exchange ${quote(exchange)} with ${how}`;
  });
  return [...new Set(texts)].join(' and ');
}

export function covers(pattern: string, other: string): boolean {
  // A `*` would match the word "#", and not all that it stands for.
  return (
    pattern === other || (matchesKey(pattern, other) && !(other.split('.').includes('#') && pattern.includes('*')))
  );
}

export function overlaps(a: string, b: string): boolean {
  const [first, second] = [a.split('.'), b.split('.')];
  for (let index = 0; index < Math.max(first.length, second.length); index++) {
    const words = [first[index], second[index]];
    if (words.includes('#')) return true;
    if (words.includes(undefined) || (!words.includes('*') && words[0] !== words[1])) return false;
  }
  return true;
}
