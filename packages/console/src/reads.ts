// What the page can ask for. It takes its types from here.
import { bigintsAsText, checkArguments, is, messageOf } from '#internal';
import {
  browseParked,
  concernsOf,
  exportParked,
  masked,
  sagasIn,
  showParked,
  sightOfPlugins,
  topologyGraph,
} from '#operations';
import type { Backend } from './backend.js';
import { outboxRows, payloadOf } from './outbox.js';
import type { Reply } from './reply.js';
import { ignoredQueueOf, instanceOf, openInstances, parkedInstances } from './sagas.js';

const queueSchema = is.object({ queue: is.shortText, search: is.shortText }, { required: ['queue'] });
const countSchema = is.integer(1);

export const READS = {
  async about({ subject }: Backend) {
    const [{ host, port, virtualHost } = { host: '', port: 0, virtualHost: '' }] = subject.checked.endpoints;
    return {
      broker: `${host}:${port}`,
      virtualHost,
      allowsWrites: subject.allowsWrites,
      hasOutbox: !!subject.outbox,
    };
  },

  /** The application's own health is of most use when the broker does not answer, so that is no failure here. */
  async overview(backend: Backend) {
    const { rabbit } = backend.subject;
    const asError = (error: unknown) => new Error(messageOf(error));
    const [status, setUp] = await Promise.all([
      backend.status().catch(asError),
      backend.subject.setUp().catch(() => undefined),
    ]);
    const listeners = setUp?.listeners ?? [];
    const sagas = sagasIn(setUp?.plugins);
    const [database, metrics] = await Promise.all([
      sightOfPlugins(backend.subject.outbox, sagas),
      status instanceof Error || status.problems.length > 0 ? undefined : backend.metrics(),
    ]);
    const withRates = <Row extends { name: string }>(row: Row) => ({
      ...row,
      rates: metrics?.rates?.get(row.name) ?? null,
    });
    return withoutPasswords({
      status: status instanceof Error ? null : { ...status, queues: status.queues.map(withRates) },
      problem: status instanceof Error ? status.message : null,
      concerns: concernsOf({
        status,
        earlier: backend.earlier,
        setUp,
        health: rabbit?.health(),
        hasAlarm: metrics?.hasAlarm,
        ...database,
      }),
      hasSagas: !!sagas,
      listeners: listeners.map(({ id, plans }) => ({
        id,
        queues: plans.map(({ name }) => name),
        readers: plans.flatMap(({ replay }) => replay?.name ?? []),
      })),
      application: rabbit ? { health: rabbit.health(), stats: rabbit.stats() } : null,
    });
  },

  async topology(backend: Backend, query: URLSearchParams) {
    await using broker = backend.newBroker();
    return await topologyGraph(await backend.subject.setUp(), broker, query.get('key') || undefined);
  },

  parked(backend: Backend, query: URLSearchParams, reply: Reply) {
    const { queue, search } = queueIn(query);
    return backend.withParked(queue, reply, async (open, notes) => ({
      ...(await browseParked(await open({ search }), reply.signal, (soFar) =>
        reply.progress(async () => ({ ...(await soFar()), notes })),
      )),
      notes,
    }));
  },

  message(backend: Backend, query: URLSearchParams, reply: Reply) {
    return backend.withParked(queueIn(query).queue, reply, async (open) => ({
      message: (await showParked(await open(), query.get('ref') ?? '', reply.signal)) ?? null,
    }));
  },

  /** Each message is an item, in the format of `leveret dlq export`. */
  download(backend: Backend, query: URLSearchParams, reply: Reply) {
    const { queue, search } = queueIn(query);
    const limit = Number(query.get('count'));
    checkArguments('The request', [countSchema, limit]);
    return backend.withParked(queue, reply, async (open) => {
      let done = 0;
      const { problem = null } = await exportParked(await open({ search }), (item) => (done++, reply.item(item)), {
        signal: reply.signal,
        limit,
        onProgress: (read, total) => reply.progress(() => ({ read, total, done })),
      });
      return { asked: limit, done, notFound: problem ? 0 : limit - done, problem: problem && masked(problem) };
    });
  },

  async sagas({ subject }: Backend) {
    const sagas = sagasIn((await subject.setUp())?.plugins);
    return { sagas: await Promise.all(sagas?.definitions.map((each) => openInstances(sagas, each)) ?? []) };
  },

  parkedSagas(backend: Backend, query: URLSearchParams, reply: Reply) {
    return parkedInstances(backend, query.get('saga') ?? '', query.get('key') || undefined, reply);
  },

  async saga(backend: Backend, query: URLSearchParams) {
    const [sagas, name] = [sagasIn((await backend.subject.setUp())?.plugins), query.get('saga') ?? ''];
    const instance = await instanceOf(sagas, name, query.get('key') ?? '');
    return { instance, ignoredQueue: await ignoredQueueOf(backend, name) };
  },

  outbox: ({ subject }: Backend) => outboxRows(subject),

  async payload({ subject }: Backend, query: URLSearchParams) {
    return { body: await payloadOf(subject, query.get('schedule') ?? Number(query.get('row'))) };
  },
};

function queueIn(query: URLSearchParams) {
  const given = { queue: query.get('queue')!, search: query.get('search') || undefined };
  checkArguments('The request', [queueSchema, given]);
  return given;
}

/** The reason why something is down may quote a URL. */
function withoutPasswords<T>(value: T): T {
  const hide = (key: string, item: unknown) => (typeof item === 'string' ? masked(item) : bigintsAsText(key, item));
  return JSON.parse(JSON.stringify(value, hide)) as T;
}
