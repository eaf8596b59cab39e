import { useMemo, useState } from 'preact/hooks';
import type { Data } from '../api.js';
import { number, size, visible } from '../format.js';
import type { Question } from '../parts/action.js';
import { Time } from '../parts/time.js';
import { linkTo, type Params } from '../route.js';
import { askToDelete, askToReplay } from './questions.js';

const ROWS_AT_ONCE = 25;

type Summary = Data<'parked'>['groups'][number]['messages'][number];

/** It outlives a read of the queue, and a look at one message. */
export interface Selection {
  readonly keys: ReadonlySet<string>;
  readonly toggle: (key: string) => void;
}

interface Props {
  readonly group: Data<'parked'>['groups'][number];
  readonly params: Params;
  readonly scan: number;
  readonly isOpen: boolean;
  readonly selection: Selection;
  /** Missing while nothing can be written. */
  readonly ask?: (question: Question) => void;
}

/** Messages whose errors differ only in ids, numbers and quoted text. */
export function Group({ group: { pattern, messages }, params, scan, isOpen, selection, ask }: Props) {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const keys = useMemo(() => keysOf(messages), [messages]);
  const selected = messages.filter((message) => selection.keys.has(keys.get(message)!));
  const chosen = selected.length > 0 ? selected : messages;
  const picked = { queue: params.queue!, scan, refs: chosen.map(({ ref }) => ref) };
  const which =
    chosen === messages
      ? messages.length === 1
        ? '1'
        : `all ${number(messages.length)}`
      : `${number(chosen.length)} selected`;
  const isUniform = messages.every(({ error }) => error === messages[0]!.error);
  return (
    <section class="panel group">
      <header>
        <a
          class="grow"
          href={linkTo('parked', { ...params, group: isOpen ? undefined : pattern })}
          aria-expanded={isOpen}
        >
          <b class="amount">{number(messages.length)}</b>
          <span>
            <span class="error">{visible(isUniform ? messages[0]!.error : pattern)}</span>
            <small>
              First <Time at={messages[0]!.failedAt} />, last <Time at={messages.at(-1)!.failedAt} />
            </small>
          </span>
        </a>
        {ask && (
          <div class="buttons">
            <button onClick={() => ask(askToReplay(picked))}>Replay {which}</button>
            <button onClick={() => ask(askToDelete(picked))}>Delete {which}</button>
          </div>
        )}
      </header>
      {isOpen && (
        <ul class="messages">
          {messages.slice(0, shown).map((message) => {
            const name = visible(message.messageId ?? `No id (number ${message.position})`);
            return (
              <li key={message.position}>
                {ask && (
                  <input
                    type="checkbox"
                    aria-label={`Select ${name}`}
                    checked={selection.keys.has(keys.get(message)!)}
                    onChange={() => selection.toggle(keys.get(message)!)}
                  />
                )}
                <div class="grow">
                  <a href={linkTo('parked', { ...params, message: message.ref })}>{name}</a>
                  {!isUniform && <small class="own-error">{visible(message.error)}</small>}
                  <code class="preview">{message.preview === null ? 'binary' : visible(message.preview)}</code>
                </div>
                <small>
                  {message.matchedIn && `Found in the ${visible(message.matchedIn)} · `}
                  {visible(message.routingKey)} · {size(message.bytes)} · <Time at={message.failedAt} />
                </small>
              </li>
            );
          })}
          {messages.length > shown && (
            <li>
              <button onClick={() => setShown(shown * 4)}>Show more</button>
              <small>
                {number(shown)} of {number(messages.length)}
              </small>
            </li>
          )}
        </ul>
      )}
    </section>
  );
}

/** Identical messages share a fingerprint, so they are numbered. */
function keysOf(messages: readonly Summary[]): Map<Summary, string> {
  const seen = new Map<string, number>();
  return new Map(
    messages.map((message) => {
      seen.set(message.ref, (seen.get(message.ref) ?? 0) + 1);
      return [message, `${message.ref} ${seen.get(message.ref)}`];
    }),
  );
}
