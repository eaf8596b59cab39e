import { quote } from '#internal';
import type { Report } from './report.js';
import { describeRoutes, pathsAlong, replaces, sharesKeys } from './routes.js';
import type { Route, Use } from './use.js';

/** Reports the messages that no longer reach the queue of `old`. `before` and `after` are all the handlers of that queue. */
export function checkWaysIn(old: Use, before: readonly Use[], after: readonly Use[], report: Report): void {
  const bindings = after.flatMap(bindingsOf);
  const contract = contractRouteOf(old);
  const isFor = (use: Use, path: readonly Route[]) => follows(contractRouteOf(use), path);
  const isSelective = contract && old.takes === 'selected';
  // A path that brings another handler's messages is reported for that handler.
  const isOwn = (path: readonly Route[]) =>
    !contract || isFor(old, path) || (!isSelective && !before.some((use) => isFor(use, path)));
  const lost = pathsOf(bindingsOf(old), report).filter(
    (path) =>
      path.at(-1)!.to === undefined && isOwn(path) && !replaces(bindings, path, isSelective ? contract : undefined),
  );
  // Release 0.2 bound a contract's key even to a queue with bindings of its own.
  const wasImplied = ([first]: readonly Route[]) =>
    !old.conversion &&
    after.map(contractRouteOf).some((each) => each?.exchange === first!.exchange && each.key === first!.key);
  const starts = (paths: readonly Route[][]) => describeRoutes(paths.map(([first]) => first!));
  const [implied, broken] = [lost.filter(wasImplied), lost.filter((path) => !wasImplied(path))];
  if (broken.length > 0) report.problem(`its queue is no longer bound to ${starts(broken)}.`);
  if (implied.length > 0)
    report.note(
      `its queue has bindings of its own, and none for ${starts(implied)}. Check that they bring all that it needs.`,
    );
  checkExchangeTypes(old, after, report);
}

/** Reports the exchanges that a sent message no longer reaches by way of other exchanges. */
export function checkWaysOut(old: Use, use: Use, report: Report): void {
  const contract = contractRouteOf(old);
  for (const path of pathsOf(old.links ?? [], report))
    if (follows(contract, path) && !replaces(use.links ?? [], path, contract))
      report.problem(`it is no longer passed on to the exchange ${quote(path.at(-1)!.to ?? '')}.`);
  checkExchangeTypes(old, [use], report);
}

function checkExchangeTypes(old: Use, after: readonly Use[], report: Report): void {
  const routesOf = (use: Use) => [...use.routes, ...bindingsOf(use)];
  for (const { exchange, exchangeType: was } of routesOf(old)) {
    const is = after.flatMap(routesOf).find((each) => each.exchange === exchange)?.exchangeType;
    if (was && is && was !== is)
      report.problem(`the exchange ${quote(exchange)} had the type ${was}, and now has ${is}.`);
  }
}

function pathsOf(bindings: readonly Route[], report: Report): Route[][] {
  const paths = pathsAlong(bindings);
  if (!paths)
    report.note('cannot judge the bindings between its exchanges, which form too many paths. Check them yourself.');
  return paths ?? bindings.map((each) => [each]);
}

/** The default exchange reaches a queue with no binding. */
function bindingsOf({ routes, bindings = routes, links = [] }: Use): Route[] {
  return [...bindings, ...links].filter(({ exchange }) => exchange !== '');
}

/** With no exchange type, since a message keeps its key whether or not an exchange reads it. */
function contractRouteOf({ action, bindings, routes: [route] }: Use): Route | undefined {
  return route && (action === 'send' || bindings) && { exchange: route.exchange, key: route.key };
}

function follows(contract: Route | undefined, path: readonly Route[]): boolean {
  return contract?.exchange === path[0]!.exchange && path.every((each) => sharesKeys(each, contract));
}
