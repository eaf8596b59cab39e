// Reading an application's sagas.
import { HelperQueues, quote } from '#internal';
import { countByKey } from '#operations';
import type { SagaDefinition, SagaInstance, Sagas } from 'leveret/sagas';
import type { Backend } from './backend.js';
import type { Reply } from './reply.js';
import { HttpError } from './request.js';

/** For each status. */
const SAGA_ROWS = 50;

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

async function listenerOf({ subject }: Backend, saga: string) {
  const listener = (await subject.setUp())?.listeners.find(({ owner }) => owner === `The saga ${quote(saga)}`);
  if (!listener) throw new HttpError(404, `There is no saga ${quote(saga)}.`);
  return listener;
}

export async function ignoredQueueOf(backend: Backend, saga: string): Promise<string> {
  return HelperQueues.ignored((await listenerOf(backend, saga)).plans[0]!.name);
}

/** The keys that the saga's parked messages are for, oldest first. It reads the parking queue, so it is not polled. */
export async function parkedInstances(backend: Backend, saga: string, only: string | undefined, reply: Reply) {
  const listener = await listenerOf(backend, saga);
  const queue = listener.plans[0]!.name;
  const row = (await backend.status()).queues.find(({ name }) => name === queue);
  if (!row?.parked && !row?.isBeingRead) return { queue, keys: [], hasMore: false };
  return backend.withParked(queue, reply, async (open) => ({
    queue,
    ...(await countByKey(await open(), listener, { only, signal: reply.signal })),
  }));
}

export async function instanceOf(sagas: Sagas | undefined, name: string, key: string): Promise<SagaInstance | null> {
  const definition = sagas?.definitions.find((each) => each.name === name);
  if (!definition) throw new HttpError(404, `There is no saga ${quote(name)}.`);
  return (await sagas!.get(definition, key)) ?? null;
}
