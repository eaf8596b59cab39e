// What the page can ask for. It takes its types from here.
import { bigintsAsText, checkArguments, is, messageOf } from '#internal';
import { bodyTextOf, browseParked, masked, showParked, topologyGraph, concernsOf } from '#operations';
import type { Message } from 'leveret';
import type { Backend } from './backend.js';
import { HttpError } from './request.js';
import { instanceOf, openInstances, sagasIn, sightOfSagas } from './sagas.js';
import type { ConsoleOutbox } from './console-outbox.js';

/** How many messages one request reads at most. */
export const MAX_SCAN = 20_000;
const OUTBOX_ROWS = 100;
const PREVIEW_BYTES = 2000;

const lookSchema = is.object(
  { queue: is.shortText, scan: is.integer(1, MAX_SCAN), search: is.shortText },
  { required: ['queue'] },
);

export const READS = {
  async about({ subject }: Backend) {
    const [{ host, port, virtualHost } = { host: '', port: 0, virtualHost: '' }] = subject.checked.endpoints;
    return {
      broker: `${host}:${port}`,
      virtualHost,
      allowsWrites: subject.allowsWrites,
      hasOutbox: !!subject.outbox,
      maxScan: MAX_SCAN,
    };
  },

  /** The application's own health is of most use when the broker does not answer, so that is no failure here. */
  async overview(backend: Backend) {
    const { rabbit } = backend.subject;
    const asError = (error: unknown) => new Error(messageOf(error));
    const [status, setUp, outbox] = await Promise.all([
      backend.status().catch(asError),
      backend.subject.setUp().catch(() => undefined),
      backend.subject.outbox && sightOf(backend.subject.outbox).catch(asError),
    ]);
    const listeners = setUp?.listeners ?? [];
    const plugin = sagasIn(setUp);
    const sagas = plugin && (await sightOfSagas(plugin).catch(asError));
    return withoutPasswords({
      status: status instanceof Error ? null : status,
      problem: status instanceof Error ? status.message : null,
      concerns: concernsOf({ status, earlier: backend.earlier, setUp, health: rabbit?.health(), outbox, sagas }),
      hasSagas: !!plugin,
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

  parked(backend: Backend, query: URLSearchParams) {
    const { queue, ...look } = lookIn(query);
    return backend.withParked(queue, async (open, notes) => ({ ...(await browseParked(await open(), look)), notes }));
  },

  async message(backend: Backend, query: URLSearchParams) {
    const { queue, scan } = lookIn(query);
    const ref = query.get('ref') ?? '';
    return { message: (await backend.withParked(queue, async (open) => showParked(await open(), ref, scan))) ?? null };
  },

  async sagas({ subject }: Backend) {
    const sagas = sagasIn(await subject.setUp());
    return { sagas: await Promise.all(sagas?.definitions.map((each) => openInstances(sagas, each)) ?? []) };
  },

  async saga({ subject }: Backend, query: URLSearchParams) {
    return {
      instance: await instanceOf(sagasIn(await subject.setUp()), query.get('saga') ?? '', query.get('key') ?? ''),
    };
  },

  async outbox({ subject }: Backend) {
    const outbox = needOutbox(subject.outbox);
    const limit = OUTBOX_ROWS + 1;
    // The table of schedules may be missing, while all else works.
    const [stats, failed, retrying, [schedules]] = await Promise.all([
      outbox.stats(),
      outbox.failed({ limit }),
      outbox.retrying({ limit: OUTBOX_ROWS }),
      Promise.allSettled([outbox.scheduled({ limit })]),
    ]);
    const described = async ({ message, ...row }: (typeof failed)[number]) => ({
      ...row,
      error: masked(row.error),
      ...(await previewOf(message, subject)),
    });
    const waiting = schedules.status === 'fulfilled' ? schedules.value : [];
    return {
      stats,
      failed: await Promise.all(failed.slice(0, OUTBOX_ROWS).map(described)),
      retrying: await Promise.all(retrying.map(described)),
      hasMoreFailed: failed.length > OUTBOX_ROWS,
      schedules: await Promise.all(
        waiting
          .slice(0, OUTBOX_ROWS)
          .map(async ({ message, ...row }) => ({ ...row, ...(await previewOf(message, subject)) })),
      ),
      hasMoreSchedules: waiting.length > OUTBOX_ROWS,
      schedulesProblem: schedules.status === 'rejected' ? masked(messageOf(schedules.reason)) : null,
    };
  },
};

export function needOutbox(outbox: ConsoleOutbox | undefined): ConsoleOutbox {
  if (outbox) return outbox;
  throw new HttpError(404, 'This console has no outbox. Pass the outbox option to createConsole().');
}

async function sightOf(outbox: ConsoleOutbox) {
  // Without the table of schedules there are none. The Outbox view says so.
  const [stats, retrying, schedules] = await Promise.all([
    outbox.stats(),
    outbox.retrying({ limit: 1 }),
    outbox.scheduled({ limit: OUTBOX_ROWS }).catch(() => []),
  ]);
  return { ...stats, error: retrying[0]?.error, schedules };
}

function lookIn(query: URLSearchParams) {
  const look = { queue: query.get('queue')!, scan: Number(query.get('scan')), search: query.get('search') ?? '' };
  checkArguments('The request', [lookSchema, look]);
  return look;
}

async function previewOf(message: Message | null, { bodies }: Backend['subject']) {
  if (!message) return { messageId: null, preview: null };
  const { messageId = null } = message.properties;
  const body = await bodyTextOf(message, { bodies, maxBytes: PREVIEW_BYTES });
  return { messageId, preview: body.kind !== 'binary' ? body.text : null };
}

/** The reason why something is down may quote a URL. */
function withoutPasswords<T>(value: T): T {
  const hide = (key: string, item: unknown) => (typeof item === 'string' ? masked(item) : bigintsAsText(key, item));
  return JSON.parse(JSON.stringify(value, hide)) as T;
}
