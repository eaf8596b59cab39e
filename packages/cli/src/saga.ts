import { bigintsAsText, quote, suggest } from '#internal';
import { sagasIn, UsageError } from '#operations';
import type { SagaDefinition, SagaInstance, Sagas, SagaStatus } from 'leveret/sagas';
import { loadModule } from './load-module.js';
import { Exit, print, printJson, table, tell } from './terminal.js';

interface Flags {
  readonly app: string;
  readonly json?: boolean;
}

const PAGE = 1000;

export async function list(
  name: string | undefined,
  { app, json, status, idleFor, limit }: Flags & { status?: SagaStatus; idleFor?: number; limit: number },
): Promise<number> {
  const sagas = await loadSagas(app);
  const found: (SagaInstance & { saga: string })[] = [];
  for (const definition of name === undefined ? sagas.definitions : [named(name, sagas)]) {
    const own: SagaInstance[] = [];
    // One more than the limit shows whether any are left out.
    for (let page: SagaInstance[] | undefined; own.length <= limit && page?.length !== 0; own.push(...page))
      page = await sagas.list(definition, {
        status,
        idleFor,
        limit: Math.min(PAGE, limit + 1 - own.length),
        after: own.at(-1),
      });
    if (own.length > limit) tell(`${quote(definition.name)} has more than ${limit}. Raise --limit to see them.`);
    found.push(...own.slice(0, limit).map((instance) => ({ saga: definition.name, ...instance })));
  }
  const rows = found.map(({ saga, key, status: own, outcome, updatedAt, timers, held }) => [
    saga,
    key,
    own,
    outcome ?? '-',
    updatedAt.toISOString(),
    timers.map((timer) => timer.name).join(', ') || '-',
    held.length,
  ]);
  if (json) printJson(found);
  else
    print(
      rows.length > 0
        ? table(['saga', 'key', 'status', 'outcome', 'last step', 'timers', 'held'], rows)
        : ['No instances.'],
    );
  return Exit.ok;
}

export async function show(name: string, key: string, { app, json }: Flags): Promise<number> {
  const sagas = await loadSagas(app);
  const instance = await sagas.get(named(name, sagas), key);
  if (!instance)
    throw new Error(
      `The saga ${quote(name)} has no instance ${quote(key)}. It has not begun, or has ended and is forgotten.`,
    );
  if (json) printJson(instance);
  else print(describe(name, instance));
  return Exit.ok;
}

function describe(name: string, { key, status, outcome, state, timers, held, history }: SagaInstance): string[] {
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
  const steps = history.map(({ at, message, messageId, action, sent, outcome: ended }) => [
    at.toISOString(),
    message,
    messageId ?? '-',
    [action, sent.length > 0 && `sent ${sent.join(', ')}`, ended !== null && `ended as ${ended}`]
      .filter(Boolean)
      .join('; '),
  ]);
  return [
    `${name} ${key}: ${status}${outcome === null ? '' : ` as ${outcome}`}`,
    ...section('State', state === null ? [] : JSON.stringify(state, bigintsAsText, 2).split('\n')),
    ...section(
      'Timers',
      timers.map((timer) => `${timer.name}, due at ${timer.dueAt.toISOString()}`),
    ),
    ...section(
      'Held',
      held.map(({ message, messageId, until }) => `${message} (${messageId}), until ${until.toISOString()}`),
    ),
    ...section('History', table(['time', 'message', 'id', 'what happened'], steps)),
  ];
}

async function loadSagas(app: string): Promise<Sagas> {
  const model = await loadModule(app);
  await model.complete();
  const sagas = sagasIn(model.plugins);
  if (sagas) return sagas.expectTables().then(() => sagas);
  throw new UsageError(`The application in ${app} has no Sagas plugin.`);
}

function named(name: string, { definitions }: Sagas): SagaDefinition {
  const names = definitions.map((each) => each.name);
  if (names.includes(name)) return definitions[names.indexOf(name)]!;
  throw new UsageError(`There is no saga ${quote(name)}. ${suggest(name, names)}`);
}
