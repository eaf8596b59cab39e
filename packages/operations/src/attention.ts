// What needs a person's attention. These are the alerts of docs/production.md, for the command and the console alike.
import { formatDuration, HelperQueues, quote } from '#internal';
import type { RabbitApplication } from 'leveret';
import { count } from './plural.js';
import type { SetUp } from './set-up.js';
import type { queueStatus } from './status.js';

type Status = Awaited<ReturnType<typeof queueStatus>>;
type Row = Status['queues'][number] | Status['readers'][number];

/** A backlog of this size is late work, even if it does not grow. */
const LARGE_BACKLOG = 1000;
/** A smaller one comes and goes. */
const SMALL_BACKLOG = 100;
const OUTBOX_PATIENCE = 60_000;

export const ALARM = 'The broker has a memory or disk alarm, and takes no messages until that clears.';

export interface Concern {
  readonly severity: 'bad' | 'warn';
  readonly kind: 'broker' | 'process' | 'queue' | 'reader' | 'listener' | 'outbox' | 'saga';
  /** That of the queue, the reader, the listener or the saga. */
  readonly name: string;
  /** Two or three words. */
  readonly label: string;
  readonly detail: string;
  /** Set if it is about parked messages. */
  readonly isParked?: true;
}

/** All that can be seen. An `Error` stands for what should have been seen, and was not. */
export interface Sight {
  readonly status: Status | Error;
  /** An earlier status, to see which way the counts move. */
  readonly earlier?: { readonly status: Status; readonly secondsAgo: number };
  readonly hasAlarm?: boolean;
  readonly setUp?: SetUp;
  readonly health?: ReturnType<RabbitApplication['health']>;
  readonly outbox?: OutboxSight | Error;
  /** `waitingKey` is that of an instance whose messages have waited long for its start. */
  readonly sagas?: readonly { readonly name: string; readonly waitingKey: string | undefined }[] | Error;
}

interface OutboxSight {
  readonly failed: number;
  readonly oldestAge: number | null;
  /** That of the oldest message that is being retried. */
  readonly error: string | undefined;
  readonly schedules: readonly { readonly name: string; readonly error: string | null }[];
}

type Sign = Omit<Concern, 'kind' | 'name'> | false;
const bad = (label: string, detail: string): Sign => ({ severity: 'bad', label, detail });
const warn = (label: string, detail: string): Sign => ({ severity: 'warn', label, detail });
const about = (kind: Concern['kind'], name: string, signs: Sign[]): Concern[] =>
  signs.flatMap((sign) => (sign ? [{ kind, name, ...sign }] : []));

/** The worst first. */
export function concernsOf(sight: Sight): Concern[] {
  const { status, health, outbox, sagas = [] } = sight;
  return [
    ...about('process', '', [health?.status === 'down' && bad('down', health.reason ?? '')]),
    ...about('broker', '', [!!sight.hasAlarm && bad('alarm', ALARM)]),
    // Before the queues, since a listener that is down or paused is the cause of what they show.
    ...(health?.listeners ?? []).flatMap(({ id, status: state, reason, paused }) =>
      about('listener', id, [
        state === 'down' && bad('listener down', reason ?? ''),
        !!paused &&
          bad(
            'paused',
            paused.by === 'call' ? 'pause() was called.' : `Its circuit breaker is open. ${paused.reason ?? ''}`,
          ),
      ]),
    ),
    ...(status instanceof Error ? about('broker', '', [bad('not seen', status.message)]) : ofBroker(status, sight)),
    ...(outbox ? about('outbox', '', outboxSigns(outbox)) : []),
    ...(sagas instanceof Error
      ? about('saga', 'Sagas', [bad('not seen', sagas.message)])
      : sagas.flatMap(({ name, waitingKey }) =>
          about('saga', name, [
            waitingKey !== undefined && warn('not started', `Messages wait for the start of ${quote(waitingKey)}.`),
          ]),
        )),
  ].sort((a, b) => Number(b.severity === 'bad') - Number(a.severity === 'bad'));
}

function ofBroker(status: Status, sight: Sight): Concern[] {
  const { problems, queues, readers, unroutable, unmatched } = status;
  return [
    ...about(
      'broker',
      '',
      problems.map((problem) => bad('not seen', problem)),
    ),
    ...queues.flatMap((row) => about('queue', row.name, queueSigns(row, sight))),
    ...queues.flatMap(({ name, ignored }) =>
      about('queue', HelperQueues.ignored(name), [
        !!ignored && {
          severity: 'warn',
          label: 'ignored',
          detail: `A saga had no handler for ${count(ignored, 'message')}.`,
          isParked: true,
        },
      ]),
    ),
    ...readers.flatMap((row) => about('reader', row.name, readerSigns(row, sight))),
    ...about('queue', HelperQueues.unroutable, [
      !!unroutable && bad('undeliverable', `The destination is missing for ${count(unroutable, 'delayed message')}.`),
    ]),
    ...about('queue', HelperQueues.unmatched, [
      !!unmatched && {
        severity: 'warn',
        label: 'undeliverable',
        detail: `${count(unmatched, 'delayed message')} matched no binding.`,
        isParked: true,
      },
    ]),
  ];
}

function queueSigns(row: Status['queues'][number], sight: Sight): Sign[] {
  const { name, ready, consumers, waiting, partitions = [] } = row;
  if (row.exists === false) return [bad('missing', 'It does not exist.')];
  if (ready === null) return [warn('not seen', 'This user may not count its messages.')];
  if (row.type) return [];
  const isListenedTo = sight.setUp?.plans.some((plan) => plan.name === name);
  const stranded = partitions.filter((each) => each.consumers === 0 && each.ready > 0).length;
  return [
    consumers === 0 &&
      (ready > 0 || !!isListenedTo) &&
      bad('no consumer', `Nothing consumes it, and it holds ${count(ready, 'message')}.`),
    !!consumers &&
      stranded > 0 &&
      bad('partitions not consumed', `Nothing consumes ${stranded} of its ${partitions.length} partitions.`),
    backlogSign(row, sight),
    !!waiting && warn('retrying', `Waiting for a retry: ${count(waiting, 'message')}.`),
    parkingSign(row, sight),
  ];
}

function readerSigns(row: Status['readers'][number], sight: Sight): Sign[] {
  if (row.exists === false) return [bad('missing', 'Its queues do not exist.')];
  return [
    row.exists === null && warn('not seen', 'This user may not read its position.'),
    !!row.exists && !row.active && (row.behind || row.replays ? bad : warn)('not running', 'No process reads for it.'),
    !!row.overtaken && bad('overtaken', 'Retention has removed messages that it had not finished.'),
    !!row.pastEnd && warn('past the end', 'Its position is past the end of the stream.'),
    backlogSign(row, sight),
    parkingSign(row, sight),
  ];
}

function backlogSign(row: Row, { earlier }: Sight): Sign {
  const backlogOf = (each: Row) => ('behind' in each ? each.behind : each.ready) ?? 0;
  const [backlog, before] = [backlogOf(row), rowIn(earlier?.status, row)];
  const rate = before ? (backlog - backlogOf(before)) / earlier!.secondsAgo : 0;
  const size = `It is ${count(backlog, 'message')} behind`;
  if (rate > 0 && backlog >= SMALL_BACKLOG)
    return bad('backlog growing', `${size}, and that grows by ${Number(rate.toPrecision(2))} a second.`);
  if (backlog < LARGE_BACKLOG) return false;
  return warn(
    'backlog',
    rate < 0 ? `${size}, and catches up in about ${roughly((backlog / -rate) * 1000)}.` : `${size}.`,
  );
}

function parkingSign(row: Row, { earlier }: Sight): Sign {
  const isBeingRead = (each: Row) => 'isBeingRead' in each && !!each.isBeingRead;
  if (!row.parked && !isBeingRead(row)) return false;
  const before = rowIn(earlier?.status, row);
  const isRising = !!before && !isBeingRead(before) && (row.parked ?? 0) > (before.parked ?? Infinity);
  const caveat = isBeingRead(row) ? ' Something is reading them, so there may be more.' : '';
  const [severity, label] = isRising ? (['bad', 'parking now'] as const) : (['warn', 'has parked'] as const);
  return { severity, label, detail: `${count(row.parked ?? 0, 'parked message')}.${caveat}`, isParked: true };
}

function outboxSigns(outbox: OutboxSight | Error): Sign[] {
  if (outbox instanceof Error) return [bad('not seen', outbox.message)];
  const { failed, oldestAge, error: sendError, schedules } = outbox;
  return [
    failed > 0 && bad('failed', `Out of attempts: ${count(failed, 'message')}.`),
    (oldestAge ?? 0) > OUTBOX_PATIENCE &&
      bad('stuck', `Its oldest message has waited ${roughly(oldestAge!)}. No relay runs, or its sends fail.`),
    sendError !== undefined && warn('retrying', sendError),
    ...schedules.map(({ name, error }) => error !== null && bad('schedule fails', `${name}: ${error}`)),
  ];
}

function rowIn(status: Status | undefined, row: Row): Row | undefined {
  return ('behind' in row ? status?.readers : status?.queues)?.find(({ name }) => name === row.name);
}

function roughly(millis: number): string {
  const unit = [3_600_000, 60_000].find((each) => millis >= 2 * each) ?? 1000;
  return formatDuration(Math.max(1, Math.round(millis / unit)) * unit);
}
