// Asking before a write, and saying what it did.
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { WriteResult } from '../api.js';
import { count, number, visible } from '../format.js';
import { Notice, type Tone } from './notice.js';

/** A button may appear under a finger that has just tapped. It takes no pointer for this long. */
const DOUBLE_TAP_TIME = 600;

export interface Question {
  readonly title: string;
  readonly explanation: ComponentChildren;
  /** The button's text. */
  readonly verb: string;
  /** Such as "Replayed". */
  readonly past: string;
  readonly isDangerous?: boolean;
  readonly run: (force: boolean) => Promise<WriteResult>;
}

export interface Report {
  readonly tone: Tone;
  readonly text: string;
  /** Whether anything may have changed. */
  readonly hasActed: boolean;
}

export function ReportNotice({ report }: { report: Report | undefined }) {
  return report ? (
    <div class="report">
      <Notice tone={report.tone}>{visible(report.text)}</Notice>
    </div>
  ) : null;
}

export function Confirmation({ question, onEnd }: { question: Question; onEnd: (report?: Report) => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const report = useRef<Report | undefined>(undefined);
  const [isRunning, setRunning] = useState(false);
  /** Why the server has asked whether to go on anyway. */
  const [caution, setCaution] = useState<string>();
  useEffect(() => dialog.current?.showModal(), []);
  const [armedFor, setArmedFor] = useState<string | undefined | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setArmedFor(caution), DOUBLE_TAP_TIME);
    return () => clearTimeout(timer);
  }, [caution]);
  const run = async () => {
    setRunning(true);
    const result = await question.run(!!caution).catch((error: Error) => error);
    if ('needsForce' in result) {
      setCaution(result.problem!);
      return setRunning(false);
    }
    report.current = result instanceof Error ? failureOf(result) : reportOf(question.past, result);
    if (dialog.current?.open) dialog.current.close();
    else onEnd(report.current);
  };
  return (
    <dialog
      ref={dialog}
      aria-labelledby="question"
      onCancel={(event) => isRunning && event.preventDefault()}
      onClose={() => onEnd(report.current)}
    >
      <h2 id="question">{question.title}</h2>
      <p>{question.explanation}</p>
      {caution && <Notice tone="warn">{caution}</Notice>}
      <div class={armedFor === caution ? 'buttons' : 'buttons unarmed'}>
        <button disabled={isRunning} onClick={() => dialog.current?.close()}>
          Cancel
        </button>
        <button
          class={question.isDangerous || caution ? 'danger' : 'primary'}
          disabled={isRunning}
          onClick={() => void run()}
        >
          {isRunning ? 'Working…' : caution ? 'Replay anyway' : question.verb}
        </button>
      </div>
    </dialog>
  );
}

function reportOf(past: string, { asked, done, notFound, problem }: WriteResult): Report {
  if (done === asked && !problem) return { tone: 'good', text: `${past} ${count(done, 'message')}.`, hasActed: true };
  const gone =
    notFound > 0 ? ` Not found: ${number(notFound)}. Someone else has handled those messages, or is reading them.` : '';
  const rest = problem ? ` ${problem} The other messages are still parked.` : '';
  return {
    tone: problem ? 'bad' : 'warn',
    text: `${past} ${number(done)} of ${count(asked, 'message')}.${gone}${rest}`,
    hasActed: done > 0 || !problem,
  };
}

function failureOf({ message, name }: Error): Report {
  const isUnknown = name === 'NoAnswer';
  const advice = isUnknown
    ? ' The action may have been partly or fully completed. Nothing is lost: read again to see what is left.'
    : '';
  return { tone: 'bad', text: message + advice, hasActed: isUnknown };
}
