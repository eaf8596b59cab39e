import { useMemo, useState } from 'preact/hooks';
import type { Data } from '../api.js';
import { number, size, visible } from '../format.js';
import type { Question } from '../parts/action.js';
import { Time } from '../parts/time.js';
import { linkTo, type Params } from '../route.js';
import { askToDelete, askToReplay, pickAll } from './questions.js';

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
  readonly isOpen: boolean;
  readonly selection: Selection;
  /** Missing while nothing can be written. */
  readonly ask?: (question: Question) => void;
}

/** Messages whose errors differ only in ids, numbers and quoted text. */
export function Group({ group, params, isOpen, selection, ask }: Props) {
  const { pattern, title, count, checksum, firstAt, lastAt, messages } = group;
  const { queue = '', search } = params;
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const keys = useMemo(() => keysOf(messages), [messages]);
  const selected = messages.filter((message) => selection.keys.has(keys.get(message)!));
  const picked =
    selected.length > 0
      ? { queue, refs: selected.map(({ ref }) => ref) }
      : pickAll(queue, messages, { search, pattern: pattern ?? undefined, count, checksum });
  const which =
    selected.length > 0 ? `${number(selected.length)} selected` : count === 1 ? '1' : `all ${number(count)}`;
  // No filter finds the messages of the last group alone.
  const canAct = pattern !== null || !!picked.refs;
  return (
    <section class="panel group">
      <header>
        <a
          class="grow"
          href={linkTo('parked', { ...params, group: isOpen ? undefined : nameOf(group) })}
          aria-expanded={isOpen}
        >
          <b class="amount">{number(count)}</b>
          <span>
            <span class="error">{visible(title)}</span>
            <small>
              First <Time at={firstAt} />, last <Time at={lastAt} />
            </small>
          </span>
        </a>
        {ask && canAct && (
          <div class="buttons">
            <button onClick={() => ask(askToReplay(picked))}>Replay {which}</button>
            <button onClick={() => ask(askToDelete(picked))}>Delete {which}</button>
          </div>
        )}
      </header>
      {isOpen && (
        <ul class="messages">
          {messages.slice(0, shown).map((message) => {
            const name = labelOf(message);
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
                  {message.error !== title && <small class="own-error">{visible(message.error)}</small>}
                  <code class="preview">{message.preview === null ? 'binary' : visible(message.preview)}</code>
                </div>
                <small>
                  {message.matchedIn && `Found in the ${visible(message.matchedIn)} · `}
                  {visible(message.routingKey)} · {size(message.bytes)} · <Time at={message.failedAt} />
                </small>
              </li>
            );
          })}
          {count > Math.min(shown, messages.length) && (
            <li>
              {messages.length > shown && <button onClick={() => setShown(shown * 4)}>Show more</button>}
              <small>
                The oldest {number(Math.min(shown, messages.length))} of {number(count)}. Search to find any other.
              </small>
            </li>
          )}
        </ul>
      )}
    </section>
  );
}

export function labelOf({ messageId, position }: Summary): string {
  return visible(messageId ?? `No id (number ${position})`);
}

export function nameOf({ pattern }: Props['group']): string {
  return pattern ?? 'Other errors';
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
