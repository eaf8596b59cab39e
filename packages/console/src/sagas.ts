// Reading an application's sagas.
import { quote } from '#internal';
import type { SetUp, Sight } from '#operations';
import type { SagaDefinition, SagaInstance, Sagas } from 'leveret/sagas';
import { HttpError } from './request.js';

/** For each status. */
const SAGA_ROWS = 50;
/** A message often comes a moment before the one that starts its instance. */
const PATIENCE = '1m';

/** By its name, since a bundled application has its own copy of the class. */
export function sagasIn(setUp: SetUp | undefined): Sagas | undefined {
  return setUp?.plugins.find((plugin) => plugin.name === 'sagas' && 'definitions' in plugin) as Sagas | undefined;
}

export function sightOfSagas(sagas: Sagas): Promise<Exclude<Sight['sagas'], Error | undefined>> {
  return Promise.all(
    sagas.definitions.map(async (definition) => {
      const [oldest] = await sagas.list(definition, { status: 'waiting', idleFor: PATIENCE, limit: 1 });
      return { name: definition.name, waitingKey: oldest?.key };
    }),
  );
}

/** The instances that have been idle for longest. Those that wait for their start come first. */
export async function openInstances(sagas: Sagas, definition: SagaDefinition) {
  const pages = await Promise.all(
    (['waiting', 'running'] as const).map((status) => sagas.list(definition, { status, limit: SAGA_ROWS + 1 })),
  );
  const summaryOf = ({ key, status, updatedAt, timers, held }: SagaInstance) => ({
    key,
    status,
    updatedAt,
    timers,
    held: held.length,
  });
  return {
    name: definition.name,
    instances: pages.flatMap((page) => page.slice(0, SAGA_ROWS).map(summaryOf)),
    hasMore: pages.some((page) => page.length > SAGA_ROWS),
  };
}

export async function instanceOf(sagas: Sagas | undefined, name: string, key: string): Promise<SagaInstance | null> {
  const definition = sagas?.definitions.find((each) => each.name === name);
  if (!definition) throw new HttpError(404, `There is no saga ${quote(name)}.`);
  return (await sagas!.get(definition, key)) ?? null;
}
