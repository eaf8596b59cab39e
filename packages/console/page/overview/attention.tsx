import { useState } from 'preact/hooks';
import { write } from '../api.js';
import { number, visible } from '../format.js';
import { Confirmation, type Question, type Report, ReportNotice } from '../parts/action.js';
import { Badge } from '../parts/notice.js';
import { linkTo } from '../route.js';
import type { Concern } from './use-overview.js';

const NAMES: Partial<Record<Concern['kind'], string>> = {
  broker: 'The broker',
  process: 'The application',
  outbox: 'The outbox',
};

/** Everything that needs a person, the worst first. */
export function Attention({ concerns, canWrite }: { concerns: readonly Concern[]; canWrite: boolean }) {
  const [question, setQuestion] = useState<Question>();
  const [report, setReport] = useState<Report>();
  const onEnd = (done?: Report) => {
    setQuestion(undefined);
    setReport(done?.tone === 'good' ? undefined : done);
  };
  return (
    <section aria-label="Needs attention">
      <ReportNotice report={report} />
      {question && <Confirmation question={question} onEnd={onEnd} />}
      {concerns.length > 0 && (
        <>
          <h2>Needs attention: {number(concerns.length)}</h2>
          <ul class="panel messages">
            {concerns.map((concern, index) => (
              <li key={index}>
                <div class="grow">
                  <b>{NAMES[concern.kind] ?? visible(concern.name)}</b>{' '}
                  <Badge tone={concern.severity}>{concern.label}</Badge>{' '}
                  <a href={addressOf(concern)}>{visible(concern.detail)}</a>
                </div>
                {canWrite && concern.label === 'paused' && (
                  <button onClick={() => setQuestion(askToResume(concern.name))}>Resume</button>
                )}
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}

function addressOf({ kind, name, isParked }: Concern): string | undefined {
  if (isParked) return linkTo('parked', { queue: name });
  if (kind === 'outbox') return linkTo('outbox');
  if (kind === 'saga') return linkTo('sagas');
  return name ? linkTo('topology', { focus: `${kind}:${name}` }) : undefined;
}

function askToResume(listener: string): Question {
  return {
    title: `Resume ${visible(listener)}?`,
    explanation: 'It consumes again in the process that answers this request. Other processes stay as they are.',
    verb: 'Resume the listener',
    past: 'Resumed',
    run: () => write('resume', { listener }),
  };
}
