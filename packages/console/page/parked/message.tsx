import { useState } from 'preact/hooks';
import { type Data, useRead } from '../api.js';
import { count, indented, size, visible } from '../format.js';
import { Confirmation, type Question, type Report, ReportNotice } from '../parts/action.js';
import { Time } from '../parts/time.js';
import { View } from '../parts/view.js';
import { linkTo } from '../route.js';
import { askToDelete, askToReplay, type Picked } from './questions.js';

type Details = NonNullable<Data<'message'>['message']>;

interface Props {
  readonly picked: Picked;
  readonly back: { readonly href: string; readonly text: string };
  readonly canWrite: boolean;
  readonly onActed: (report: Report) => void;
}

export function MessageView({ picked, back, canWrite, onActed }: Props) {
  const reading = useRead('message', { queue: picked.queue, ref: picked.refs![0]! });
  const [question, setQuestion] = useState<Question>();
  const [refusal, setRefusal] = useState<Report>();
  const [draft, setDraft] = useState<string>();
  // After a refusal, or an edit that got no answer, the view stays, with the text that was typed.
  const onEnd = (report?: Report) => {
    setQuestion(undefined);
    if (report?.hasActed && (draft === undefined || report.tone !== 'bad')) onActed(report);
    else setRefusal(report);
  };
  return (
    <View title="Parked message" back={back} reading={reading}>
      {({ message }) => {
        if (!message) return <p class="empty">This message is no longer parked. It has been replayed or deleted.</p>;
        const { body } = message;
        const isEditable = body.kind === 'text' && !body.isCut;
        return (
          <>
            {question && <Confirmation question={question} onEnd={onEnd} />}
            <Failure message={message} />
            <ShareLink picked={picked} />
            <ReportNotice report={refusal} />
            {canWrite && (
              <div class="tools">
                {draft === undefined ? (
                  <>
                    <button class="primary" onClick={() => setQuestion(askToReplay(picked))}>
                      Replay
                    </button>
                    {isEditable && <button onClick={() => setDraft(indented(body.text))}>Edit the body</button>}
                    <button onClick={() => setQuestion(askToDelete(picked))}>Delete</button>
                  </>
                ) : (
                  <>
                    <button
                      class="primary"
                      onClick={() => setQuestion(askToReplay(picked, withLineEndsOf(body.text, draft)))}
                    >
                      Replay with this body
                    </button>
                    <button onClick={() => setDraft(undefined)}>Discard the edit</button>
                  </>
                )}
              </div>
            )}
            <h2>
              Body{' '}
              <small>
                {[
                  size(message.bytes),
                  body.isEncrypted && 'encrypted',
                  body.isStored && 'stored',
                  body.compression,
                  body.kind === 'binary' && 'binary, in hex',
                  body.isCut && 'only its beginning is shown',
                ]
                  .filter(Boolean)
                  .join(', ')}
              </small>
            </h2>
            {draft === undefined ? (
              <pre tabIndex={0} aria-label="Body">
                {visible(indented(body.text))}
              </pre>
            ) : (
              <textarea
                aria-label="New body"
                rows={12}
                spellcheck={false}
                value={draft}
                onInput={(event) => setDraft(event.currentTarget.value)}
              />
            )}
            {message.stack !== null && (
              <>
                <h2>Stack</h2>
                <pre tabIndex={0} aria-label="Stack">
                  {visible(message.stack)}
                </pre>
              </>
            )}
            <Fields title="Properties" fields={message.properties} />
            <Fields title="Headers" fields={message.headers} />
          </>
        );
      }}
    </View>
  );
}

/** Without the address's query, which may be what authorizes the page, and without the search or the error. */
function ShareLink({ picked: { queue, refs } }: { picked: Picked }) {
  const link = location.origin + location.pathname + linkTo('parked', { queue, message: refs![0] });
  return (
    <label class="share">
      <small>Link</small>
      <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
    </label>
  );
}

/** A text area has only \n. */
function withLineEndsOf(original: string, text: string): string {
  return original.includes('\r\n') && !/(?<!\r)\n/.test(original) ? text.replaceAll(/\r?\n/g, '\r\n') : text;
}

function Failure({ message: { error, causes, failedAt, attempts, exchange, routingKey } }: { message: Details }) {
  return (
    <section class="panel failure">
      <p class="error">{visible(error)}</p>
      {causes.map((cause, index) => (
        <p key={index} class="cause">
          Caused by {visible(cause)}
        </p>
      ))}
      <small>
        Failed <Time at={failedAt} />
        {attempts !== null && `, after ${count(attempts, 'attempt')}`}. Sent to{' '}
        <code>{exchange ? visible(exchange) : 'the default exchange'}</code> with the key{' '}
        <code>{visible(routingKey)}</code>.
      </small>
    </section>
  );
}

function Fields({ title, fields }: { title: string; fields: Details['headers'] }) {
  return fields.length === 0 ? null : (
    <>
      <h2>{title}</h2>
      <dl class="panel">
        {fields.map(({ name, value }) => (
          <div key={name}>
            <dt>{visible(name)}</dt>
            <dd>{visible(value)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
