import { useState } from 'preact/hooks';
import { type Data, useRead, write } from '../api.js';
import { count, duration, number, visible } from '../format.js';
import { Confirmation, type Question, type Report, ReportNotice } from '../parts/action.js';
import { Notice } from '../parts/notice.js';
import { Time } from '../parts/time.js';
import { View } from '../parts/view.js';
import { Preview } from './preview.js';

const INTERVAL = 5000;

type Outbox = Data<'outbox'>;

export function OutboxView({ canWrite }: { canWrite: boolean }) {
  const reading = useRead('outbox', {}, { every: INTERVAL });
  const [question, setQuestion] = useState<Question>();
  const [report, setReport] = useState<Report>();
  const onEnd = (done?: Report) => {
    setQuestion(undefined);
    setReport(done);
    reading.reload();
  };
  const retry = (failed: Outbox['failed']) => {
    const what = count(failed.length, 'message');
    setQuestion({
      title: `Retry ${what}?`,
      explanation:
        'A relay sends each message again, with the attempt count reset. Later messages with the same ordering key follow once it is sent.',
      verb: `Retry ${what}`,
      past: 'Queued for a retry:',
      run: () => write('retry', { rows: failed.map(({ id }) => id) }),
    });
  };
  const discard = ({ id }: Outbox['failed'][number]) =>
    setQuestion({
      title: `Discard row ${id}?`,
      explanation: 'Its message is never sent, and later ones with the same ordering key follow. It cannot be undone.',
      verb: 'Discard 1 message',
      past: 'Discarded',
      isDangerous: true,
      run: () => write('discard', { rows: [id] }),
    });
  return (
    <View title="Outbox" reading={reading} isLive tools={<ReportNotice report={report} />}>
      {(outbox) => (
        <>
          {question && <Confirmation question={question} onEnd={onEnd} />}
          <dl class="tiles">
            <Tile name="Waiting to be sent" value={number(outbox.stats.pending)} />
            <Tile
              name="The oldest has waited"
              value={outbox.stats.oldestAge === null ? '–' : duration(outbox.stats.oldestAge)}
            />
            <Tile name="Failed" value={number(outbox.stats.failed)} isAlarm={outbox.stats.failed > 0} />
          </dl>
          <Failed outbox={outbox} retry={canWrite ? retry : undefined} discard={discard} />
          <Retrying rows={outbox.retrying} />
          <Schedules outbox={outbox} />
        </>
      )}
    </View>
  );
}

function Tile({ name, value, isAlarm }: { name: string; value: string; isAlarm?: boolean }) {
  return (
    <div class="panel">
      <dt>{name}</dt>
      <dd class={isAlarm ? 'alarm' : undefined}>{value}</dd>
    </div>
  );
}

function Failed({
  outbox: { failed, hasMoreFailed },
  retry,
  discard,
}: {
  outbox: Outbox;
  discard: (row: Outbox['failed'][number]) => void;
  retry?: (failed: Outbox['failed']) => void;
}) {
  if (failed.length === 0) return null;
  return (
    <section>
      <div class="heading">
        <h2 class="grow">Failed {hasMoreFailed && <small>the oldest {failed.length}; there are more</small>}</h2>
        {retry && failed.length > 1 && <button onClick={() => retry(failed)}>Retry these {failed.length}</button>}
      </div>
      <ul class="panel messages">
        {failed.map((row) => (
          <li key={row.id}>
            <Row row={row} />
            {retry && (
              <div class="buttons">
                <button aria-label={`Retry row ${row.id}`} onClick={() => retry([row])}>
                  Retry
                </button>
                <button aria-label={`Discard row ${row.id}`} onClick={() => discard(row)}>
                  Discard
                </button>
              </div>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Retrying({ rows }: { rows: Outbox['retrying'] }) {
  return rows.length === 0 ? null : (
    <section>
      <h2>
        Being retried <small>oldest first</small>
      </h2>
      <ul class="panel messages">
        {rows.map((row) => (
          <li key={row.id}>
            <Row row={row} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Row({ row }: { row: Outbox['failed'][number] }) {
  return (
    <div class="grow">
      <span class="error">{visible(row.error)}</span>
      <Preview row={row} which={{ row: String(row.id) }} />
      <small>
        Row {row.id}
        {row.messageId !== null && `, message id ${visible(row.messageId)}`}. Added <Time at={row.addedAt} />,{' '}
        {count(row.attempts, 'attempt')}
        {row.orderingKey !== null && `. It blocks the ordering key ${visible(row.orderingKey)}`}
      </small>
    </div>
  );
}

function Schedules({ outbox: { schedules, hasMoreSchedules, schedulesProblem } }: { outbox: Outbox }) {
  return (
    <section>
      <h2>Schedules {hasMoreSchedules && <small>the next {schedules.length}; there are more</small>}</h2>
      {schedulesProblem !== null && <Notice tone="warn">{visible(schedulesProblem)}</Notice>}
      {schedules.length === 0 ? (
        schedulesProblem === null && <p class="empty">Nothing is scheduled.</p>
      ) : (
        <ul class="panel messages">
          {schedules.map((row) => (
            <li key={row.name}>
              <div class="grow">
                <b>{visible(row.name)}</b>{' '}
                {row.cron !== null && <code>{visible(`${row.cron} (${row.timeZone})`)}</code>}
                <Preview row={row} which={{ schedule: row.name }} />
                {row.error !== null && <span class="alarm">{visible(row.error)}</span>}
              </div>
              <small>
                Due <Time at={row.dueAt} />
              </small>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
