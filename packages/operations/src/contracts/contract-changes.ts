import { isDeepStrictEqual } from 'node:util';
import { quote } from '#internal';
import { gapsBetween, type PlacedGap } from './schema-fit.js';
import type { Schema } from './schema-node.js';
import { carries, firstOf, meets, successorsOf } from './successors.js';
import type { Route, Use } from './use.js';

const MOST_VALUES = 6;

export interface ContractChanges {
  /** Messages in flight, or the other side of a contract, would fail. */
  readonly problems: string[];
  /** What could not be judged. */
  readonly notes: string[];
}

/** What an application breaks by going from one AsyncAPI document to another. It may accept more, and send less. */
export function contractChanges(before: readonly Use[], after: readonly Use[]): ContractChanges {
  const changes: ContractChanges = { problems: [], notes: [] };
  for (const old of before) {
    const report = new Report(old, changes);
    const peers = (uses: readonly Use[]) => peersOf(old, uses);
    if (old.action === 'send') checkSend(old, peers(before), peers(after), report);
    else checkReceive(old, peers(before), peers(after), report);
  }
  return { problems: [...new Set(changes.problems)], notes: [...new Set(changes.notes)] };
}

/** Each reader of a stream gets all of it, so it is compared only with itself. One with no name may have gained a name. */
function peersOf({ action, queue, stream }: Use, uses: readonly Use[]): Use[] {
  const onQueue = uses.filter((use) => use.action === action && use.queue === queue);
  const ofReader = onQueue.filter((use) => use.stream?.reader === stream?.reader);
  return ofReader.length > 0 || stream?.reader !== undefined ? ofReader : onQueue;
}

function checkSend(old: Use, before: readonly Use[], after: readonly Use[], report: Report): void {
  // A fanout exchange ignores the key, but a @RabbitHandler behind it does not.
  const routes = old.routes.map((route) => ({ ...route, exchangeType: undefined }));
  const onRoute = after.filter((use) => routes.every((route) => use.routes.some((each) => carries(route, each))));
  const hasId = ({ typeIds }: Use) => typeIds[0] === old.typeIds[0];
  const same = onRoute.some(hasId) ? onRoute.filter(hasId) : onRoute.filter(() => old.typeIds.length === 0);
  const heirs = firstOf(same, [(use) => isDeepStrictEqual(use, old), ({ name }) => name === old.name, () => true]);
  for (const use of heirs) {
    report.exchangeTypes(use.routes);
    checkKeyParts(old, use, report);
    report.payload('now sent', use.payload, old.payload);
    if (use.reply !== undefined && old.reply === undefined)
      report.problem('it now expects a reply, which the other side does not give.');
    if (use.reply !== undefined && old.reply !== undefined)
      report.payload('now refused', old.reply, use.reply, 'reply');
  }
  // Whoever is bound for the old message gets a new one on its route as well.
  for (const use of after.filter((each) => heirs.length > 0 && !heirs.includes(each) && isNew(each, before, after)))
    if (old.routes.some((route) => use.routes.some((each) => meets(route, each))))
      report.payload('now sent', use.payload, old.payload, `${quote(use.name)} is new on its route: payload`);
  if (same.length > 0) return;
  const moved = after.find(({ name }) => name === old.name);
  if (onRoute.length > 0 && (!moved || onRoute.includes(moved)))
    report.problem(`it is no longer sent with the type id ${quote(old.typeIds[0]!)}.`);
  else if (moved) report.problem(`it went to ${describe(old.routes)}, and now goes to ${describe(moved.routes)}.`);
  else report.problem(`it is no longer sent to ${describe(old.routes)}.`);
}

/** Whether no old message stands for it. One that is still there as it was stands only for itself. */
function isNew(use: Use, before: readonly Use[], after: readonly Use[]): boolean {
  const isKept = (each: Use, among: readonly Use[]) => among.some((other) => isDeepStrictEqual(each, other));
  const isAlike = ({ name, typeIds }: Use) => name === use.name || (!!typeIds[0] && typeIds[0] === use.typeIds[0]);
  return !isKept(use, before) && !before.some((each) => isAlike(each) && !isKept(each, after));
}

/** Others bind the values of a part, such as `order.eu.*`. */
function checkKeyParts(old: Use, use: Use, report: Report): void {
  const [was, is] = [old, use].map(({ keyTemplate = '' }) => keyTemplate.split('.')) as [string[], string[]];
  const changed = is.filter((word, index) => word.startsWith('{') && word !== was[index]);
  if (changed.length === 0) return;
  const change = `its key was ${quote(was.join('.'))}, and is now ${quote(is.join('.'))}`;
  if (changed.some((word) => was.includes(word))) report.problem(`${change}.`);
  else report.note(`${change}. Check that the words are the same.`);
}

function checkReceive(old: Use, before: readonly Use[], after: readonly Use[], report: Report): void {
  if (old.queue === undefined) {
    // A temporary queue is known only by what is routed to it.
    const sharesRoute = (use: Use) =>
      use.routes.length + old.routes.length === 0 ||
      old.routes.some((route) => use.routes.some((each) => carries(each, route)));
    [before, after] = [before.filter(sharesRoute), after.filter(sharesRoute)];
  }
  if (after.length === 0) return report.problem('no listener takes it any more.');
  const routes = after.flatMap((use) => [...use.routes, ...(use.bindings ?? [])]);
  const lost = old.routes.filter((route) => route.exchange !== '' && !routes.some((each) => carries(each, route)));
  if (lost.length > 0) report.problem(`its queue is no longer bound to ${describe(lost)}.`);
  report.exchangeTypes(routes);
  const { takers, withoutTypeId } = successorsOf(old, before, after);
  if (takers.length === 0) report.problem('no @RabbitHandler takes it any more.');
  for (const { name } of withoutTypeId)
    report.note(`without a type id, it now goes to the method for ${quote(name)}. Check that every sender sets one.`);
  for (const use of takers) {
    report.payload('now refused', old.payload, use.payload);
    if (old.reply === undefined) continue;
    if (use.reply === undefined) report.problem('its contract no longer has a reply, which callers wait for.');
    else report.payload('now sent', use.reply, old.reply, 'reply');
  }
}

function describe(routes: readonly Route[]): string {
  return routes
    .map(({ exchange, key, arguments: table }) => {
      const how = table === undefined ? `the key ${quote(key)}` : `the arguments ${JSON.stringify(table)}`;
      return `the exchange ${quote(exchange)} with ${how}`;
    })
    .join(' and ');
}

/** Words what is found about one old use. */
class Report {
  readonly #old: Use;
  readonly #changes: ContractChanges;
  readonly #subject: string;

  constructor(old: Use, changes: ContractChanges) {
    this.#old = old;
    this.#changes = changes;
    const queue = old.queue === undefined ? 'a temporary queue' : quote(old.queue);
    const reader = old.stream?.reader === undefined ? '' : ` by the reader ${quote(old.stream.reader)}`;
    this.#subject = `${quote(old.name)}, ${old.action === 'send' ? 'as sent' : `as received from ${queue}${reader}`}`;
  }

  problem(text: string): void {
    this.#changes.problems.push(`${this.#subject}: ${text}`);
  }

  note(text: string): void {
    this.#changes.notes.push(`${this.#subject}: ${text}`);
  }

  exchangeTypes(routes: readonly Route[]): void {
    for (const { exchange, exchangeType: was } of this.#old.routes) {
      const is = routes.find((each) => each.exchange === exchange)?.exchangeType;
      if (was && is && was !== is)
        this.problem(`the exchange ${quote(exchange)} had the type ${was}, and now has ${is}.`);
    }
  }

  payload(change: 'now sent' | 'now refused', sent: Schema, accepted: Schema, root = 'payload'): void {
    const gaps = gapsBetween(sent, accepted);
    const lines = (chosen: readonly PlacedGap[]) =>
      [...new Set(chosen.map(({ path }) => path))].map((path) => {
        const whats = [...new Set(chosen.filter((each) => each.path === path).map(({ what }) => what))];
        const more = whats.length > MOST_VALUES ? [`${whats.length - MOST_VALUES} more`] : [];
        const place = path === '' || path.startsWith('[') ? root + path : `${root}.${path}`;
        return [
          place,
          new Intl.ListFormat('en', { type: 'disjunction' }).format([...whats.slice(0, MOST_VALUES), ...more]),
        ];
      });
    for (const [place, what] of lines(gaps.filter(({ kind }) => kind !== 'doubt')))
      this.problem(
        `${place}: ${what} ${change === 'now sent' ? 'may now be sent, and the other side refuses it' : 'was valid, and is now refused'}.`,
      );
    for (const [place, what] of lines(gaps.filter(({ kind }) => kind === 'doubt')))
      this.note(`${place}: cannot judge ${what}. Check it yourself.`);
  }
}
