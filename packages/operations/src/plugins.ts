// What an application keeps in its database.
import { formatDuration, messageOf, settled } from '#internal';
import type { Outbox, Store } from 'leveret/outbox';
import type { Sagas } from 'leveret/sagas';
import type { Sight } from './attention.js';

type Plugins = Iterable<{ readonly name?: string }>;
type OutboxReads = Pick<Outbox<Store>, 'stats' | 'retrying' | 'scheduled'>;

/** A message often comes a moment before the one that starts its instance. */
const START_PATIENCE = '1m';
const SCHEDULES = 100;
const DATABASE_PATIENCE = 5000;

/** By what they ask, so that queries do not pile up before a database that hangs. */
const pending = new WeakMap<object, Promise<unknown>>();

/** By its shape, since a bundled application has its own copy of the class. */
export function sagasIn(plugins: Plugins = []): Sagas | undefined {
  return [...plugins].find((plugin) => plugin.name === 'sagas' && 'definitions' in plugin) as Sagas | undefined;
}

/** That of the first relay. */
export function outboxIn(plugins: Plugins = []): Outbox<Store> | undefined {
  const relay = [...plugins].find((plugin) => plugin.name?.endsWith(' relay') && 'outbox' in plugin);
  return (relay as { outbox: Outbox<Store> } | undefined)?.outbox;
}

export async function sightOfPlugins(
  outbox: OutboxReads | undefined,
  sagas: Sagas | undefined,
): Promise<Pick<Sight, 'outbox' | 'sagas'>> {
  const [ofOutbox, ofSagas] = await Promise.all([
    outbox && inTime(outbox, sightOfOutbox),
    sagas && inTime(sagas, sightOfSagas),
  ]);
  return { outbox: ofOutbox, sagas: ofSagas };
}

async function inTime<Source extends object, T>(
  source: Source,
  read: (source: Source) => Promise<T>,
): Promise<T | Error> {
  if (!pending.has(source))
    pending.set(
      source,
      read(source).finally(() => pending.delete(source)),
    );
  const reading = (pending.get(source) as Promise<T>).catch((error: unknown) => new Error(messageOf(error)));
  if (await settled(reading, { timeout: DATABASE_PATIENCE })) return reading;
  return new Error(`The database has not answered within ${formatDuration(DATABASE_PATIENCE)}.`);
}

async function sightOfOutbox(outbox: OutboxReads) {
  // Without the table of schedules there are none.
  const [stats, retrying, schedules] = await Promise.all([
    outbox.stats(),
    outbox.retrying({ limit: 1 }),
    outbox.scheduled({ limit: SCHEDULES }).catch(() => []),
  ]);
  return { ...stats, error: retrying[0]?.error, schedules };
}

function sightOfSagas(sagas: Sagas) {
  return Promise.all(
    sagas.definitions.map(async (definition) => {
      const [oldest] = await sagas.list(definition, { status: 'waiting', idleFor: START_PATIENCE, limit: 1 });
      return { name: definition.name, waitingKey: oldest?.key };
    }),
  );
}
