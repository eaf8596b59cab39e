import { isDeepStrictEqual } from 'node:util';
import { quote } from '#internal';
import type { SetUp } from '../set-up.js';
import { liveUsesOf } from './asyncapi.js';
import { checkBody } from './body-changes.js';
import { type ContractChanges, Report } from './report.js';
import { checkWaysIn, checkWaysOut } from './route-changes.js';
import { carries, describeRoutes, meets } from './routes.js';
import { firstOf, successorsOf } from './successors.js';
import type { LiveUse, Use } from './use.js';
import { checkStates } from './state-changes.js';

const FROM_RELEASE_02 =
  'The document is from Leveret 0.2, so these were not compared: converters, content types, limits, unknownProperties, ' +
  '@SendTo, and bindings between exchanges. Write it again with "leveret asyncapi".';

/** What an application breaks, compared with its earlier AsyncAPI document. It may accept more, and send less. */
export async function contractChanges(before: readonly Use[], setUp: SetUp): Promise<ContractChanges> {
  const after = liveUsesOf(setUp);
  const changes: ContractChanges = {
    problems: [],
    notes: before.every((use) => use.conversion) ? [] : [FROM_RELEASE_02],
  };
  checkStates(before, after, changes);
  for (const old of before) {
    const check = old.action === 'send' ? checkSend : checkReceive;
    await check(old, peersOf(old, before), peersOf(old, after), new Report(old, changes));
  }
  return { problems: [...new Set(changes.problems)], notes: [...new Set(changes.notes)] };
}

/** Each reader of a stream gets all of it, so it is compared only with itself. One with no name may have gained a name. */
function peersOf<T extends Use>({ action, queue, stream }: Use, uses: readonly T[]): T[] {
  const onQueue = uses.filter((use) => use.action === action && use.queue === queue);
  const ofReader = onQueue.filter((use) => use.stream?.reader === stream?.reader);
  return ofReader.length > 0 || stream?.reader !== undefined ? ofReader : onQueue;
}

async function checkSend(old: Use, before: readonly Use[], after: readonly LiveUse[], report: Report): Promise<void> {
  // A fanout exchange ignores the key, but a @RabbitHandler behind it does not.
  const routes = old.routes.map((route) => ({ ...route, exchangeType: undefined }));
  const onRoute = after.filter((use) => routes.every((route) => use.routes.some((each) => carries(route, each))));
  const hasId = ({ typeIds }: Use) => typeIds[0] === old.typeIds[0];
  const same = onRoute.some(hasId) ? onRoute.filter(hasId) : onRoute.filter(() => old.typeIds.length === 0);
  const heirs = firstOf(same, [
    (use) => isSame(use, old),
    // Release 0.2 described some classes in another way, so an unchanged one is known only by its place.
    ({ id }) => !old.conversion && id === old.id && before.length === after.length,
    ({ name }) => name === old.name,
    () => true,
  ]);
  for (const use of heirs) {
    checkWaysOut(old, use, report);
    checkKeyParts(old, use, report);
    await checkBody(old, use, 'payload', report);
    if (use.reply !== undefined && old.reply === undefined)
      report.problem('it now expects a reply, which the other side does not give.');
    if (use.reply !== undefined && old.reply !== undefined) await checkBody(old, use, 'reply', report);
  }
  // Whoever is bound for the old message gets a new one on its route as well.
  for (const use of after.filter((each) => heirs.length > 0 && !heirs.includes(each) && isNew(each, before, after)))
    if (old.routes.some((route) => use.routes.some((each) => meets(route, each))))
      await checkBody(old, use, 'payload', report, `${quote(use.name)} is new on its route: payload`);
  if (same.length > 0) return;
  const moved = after.find(({ name }) => name === old.name);
  if (onRoute.length > 0 && (!moved || onRoute.includes(moved)))
    report.problem(`it is no longer sent with the type id ${quote(old.typeIds[0]!)}.`);
  else if (moved)
    report.problem(`it went to ${describeRoutes(old.routes)}, and now goes to ${describeRoutes(moved.routes)}.`);
  else report.problem(`it is no longer sent to ${describeRoutes(old.routes)}.`);
}

function isSame(a: Use, b: Use): boolean {
  const essence = (use: Use) => [
    use.name,
    use.routes,
    use.typeIds,
    use.keyTemplate,
    use.payload.schema,
    use.reply?.schema,
  ];
  return isDeepStrictEqual(essence(a), essence(b));
}

/** Whether no old message stands for it. One that is still there as it was stands only for itself. */
function isNew(use: Use, before: readonly Use[], after: readonly Use[]): boolean {
  const isKept = (each: Use, among: readonly Use[]) => among.some((other) => isSame(each, other));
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

async function checkReceive(
  old: Use,
  before: readonly Use[],
  after: readonly LiveUse[],
  report: Report,
): Promise<void> {
  if (old.queue === undefined) {
    // A temporary queue is known only by what is routed to it.
    const sharesRoute = (use: Use) =>
      use.routes.length + old.routes.length === 0 ||
      old.routes.some((route) => use.routes.some((each) => carries(each, route)));
    [before, after] = [before.filter(sharesRoute), after.filter(sharesRoute)];
  }
  if (after.length === 0) return report.problem('no listener takes it any more.');
  checkWaysIn(old, before, after, report);
  const { takers, withoutTypeId } = successorsOf(old, before, after);
  if (takers.length === 0) report.problem('no @RabbitHandler takes it any more.');
  for (const { name } of withoutTypeId)
    report.note(`without a type id, it now goes to the method for ${quote(name)}. Check that every sender sets one.`);
  for (const use of takers) {
    await checkBody(old, use, 'payload', report);
    if (old.sendTo && !isDeepStrictEqual(old.sendTo, use.sendTo))
      report.problem(`its results are no longer sent to ${describeRoutes([old.sendTo])}.`);
    if (old.reply === undefined) continue;
    if (use.reply === undefined) report.problem('its contract no longer has a reply, which callers wait for.');
    else await checkBody(old, use, 'reply', report);
  }
}
