import { isDeepStrictEqual } from 'node:util';
import { covers, overlaps } from './routes.js';
import type { Use } from './use.js';

/**
 * The handlers that may now get the messages of an old one. `takers` is empty if some of those would find none. Those in
 * `withoutTypeId` get them only from a sender that sets no type id. `before` and `after` are all the handlers of its queue.
 */
export function successorsOf<T extends Use>(
  old: Use,
  before: readonly Use[],
  after: readonly T[],
): { takers: T[]; withoutTypeId: T[] } {
  const predecessorOf = (use: Use) => {
    const alike = before.filter((each) => selectsAlike(each, use));
    return alike.find(({ name }) => name === use.name) ?? alike[0];
  };
  const same = after.filter((each) => predecessorOf(each) === old);
  const whole =
    same.length > 0 ? same : firstOf(after, [(each) => takesAllOf(each, old), ({ takes }) => takes === 'rest']);
  const isAhead = (use: T) => same.some((each) => after.indexOf(use) < after.indexOf(each));
  const isRival = (use: T) => {
    const earlier = predecessorOf(use);
    // A handler that was there before gets no more than it did, unless it has moved ahead of this one.
    if (earlier && !(before.indexOf(earlier) > before.indexOf(old) && isAhead(use))) return false;
    // Between two contracts, the exchange decides, and then the order of the methods.
    if (same.length === 0 || !hasContract(old) || !hasContract(use)) return true;
    return isAhead(use) && use.routes[0]?.exchange === old.routes[0]?.exchange;
  };
  const rivals = after.filter(isRival);
  const added = rivals.filter((each) => mayTakeSomeOf(each, old));
  const withoutTypeId = rivals.filter((each) => !added.includes(each) && isAhead(each) && sharesKey(each, old));
  const isShared =
    old.takes === 'all' &&
    keysOf(old).length > 0 &&
    keysOf(old).every((key) => after.some((each) => hasKey(each, key)));
  return { takers: whole.length > 0 || isShared ? [...new Set([...whole, ...added])] : [], withoutTypeId };
}

function hasContract({ takes, bindings }: Use): boolean {
  return takes === 'selected' && bindings !== undefined;
}

export function firstOf<T>(uses: readonly T[], tests: readonly ((use: T) => boolean)[]): T[] {
  return tests.map((test) => uses.filter(test)).find((found) => found.length > 0) ?? [];
}

function selectsAlike(a: Use, b: Use): boolean {
  const selector = ({ takes, keys, typeIds, routes, isSelectedByTypeId }: Use) =>
    takes === 'all' ? [] : [takes, keys, typeIds, isSelectedByTypeId ? '' : routes[0]?.exchange];
  return isDeepStrictEqual(selector(a), selector(b));
}

/** The patterns that the messages of a handler are known to match. */
function keysOf({ keys, routes }: Use): readonly string[] {
  return keys?.length ? keys : routes.map(({ key }) => key);
}

function hasKey({ keys = [] }: Use, key: string): boolean {
  return keys.some((each) => covers(each, key));
}

function takesAllOf(use: Use, old: Use): boolean {
  if (use.takes === 'all') return true;
  if (old.takes === 'rest') return false;
  const hasIds = old.typeIds.length > 0 && old.typeIds.every((id) => use.typeIds.includes(id));
  return (
    (!!use.isSelectedByTypeId && hasIds) || (keysOf(old).length > 0 && keysOf(old).every((key) => hasKey(use, key)))
  );
}

function mayTakeSomeOf(use: Use, old: Use): boolean {
  const sharesId = use.typeIds.some((id) => old.typeIds.includes(id));
  if (
    use.isSelectedByTypeId &&
    (sharesId || (old.takes !== 'selected' && old.typeIds.length === 0 && use.typeIds.length > 0))
  )
    return true;
  // Where keys overlap, the type id decides.
  if (!sharesId && use.typeIds.length > 0 && old.typeIds.length > 0) return false;
  return sharesKey(use, old);
}

function sharesKey(use: Use, old: Use): boolean {
  return (use.keys ?? []).some((key) => keysOf(old).length === 0 || keysOf(old).some((each) => overlaps(key, each)));
}
