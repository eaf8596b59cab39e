// Asking before a write, and saying what it did.
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Progress, Run, WriteResult } from '../api.js';
import { count, number, visible } from '../format.js';
import { Notice, type Tone } from './notice.js';
import { Meter } from './meter.js';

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
  readonly isReadOnly?: boolean;
  /** Set if it may take long. Then it shows its progress, and can be cancelled. */
  readonly count?: number;
  /** Set for a replay. Its messages carry this id, and it can be given a rate. */
  readonly replayId?: string;
  /** What to know if it breaks off. */
  readonly ifCutOff?: string;
  readonly run: (run: Run) => Promise<WriteResult>;
}

export interface Report {
  readonly tone: Tone;
  readonly text: string;
  /** Whether anything may have changed. */
  readonly hasActed: boolean;
  readonly replayId?: string | undefined;
}

export function ReportNotice({ report, children }: { report: Report | undefined; children?: ComponentChildren }) {
  return report ? (
    <div class="report">
      <Notice tone={report.tone}>
        {visible(report.text)}
        {children}
      </Notice>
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
  const [rate, setRate] = useState('');
  const [progress, setProgress] = useState<Progress>();
  const running = useRef<AbortController | undefined>(undefined);
  const isLong = (question.count ?? 0) > 1;
  // Leaving the view must not leave an action running unseen.
  useEffect(() => () => running.current?.abort(), []);
  const run = async () => {
    setRunning(true);
    const { signal } = (running.current = new AbortController());
    let done = 0;
    const onProgress = (news: Progress) => ((done = news.done), setProgress(news));
    const result = await question
      .run({ force: !!caution, rate: rate ? Math.max(1, Math.floor(Number(rate))) : undefined, signal, onProgress })
      .catch((error: Error) => error);
    if ('needsForce' in result) {
      setCaution(result.problem!);
      return setRunning(false);
    }
    const outcome = signal.aborted
      ? cancelled(question, done)
      : result instanceof Error
        ? failureOf(question, result)
        : reportOf(question, result);
    report.current = { ...outcome, replayId: question.replayId, ...(question.isReadOnly && { hasActed: false }) };
    if (dialog.current?.open) dialog.current.close();
    else onEnd(report.current);
  };
  return (
    <dialog
      ref={dialog}
      aria-labelledby="question"
      onCancel={(event) => isRunning && event.preventDefault()}
      onClose={() => (!isRunning || report.current) && onEnd(report.current)}
    >
      <h2 id="question">{question.title}</h2>
      <p>{question.explanation}</p>
      {caution && <Notice tone="warn">{caution}</Notice>}
      {isLong && question.replayId && !isRunning && (
        <label class="rate">
          Messages a second, at most
          <input
            type="number"
            min={1}
            placeholder="no limit"
            value={rate}
            onInput={(event) => setRate(event.currentTarget.value)}
          />
        </label>
      )}
      {isLong && isRunning && (
        <Meter value={progress?.done ?? 0} max={question.count!} verb={question.past}>
          {progress && progress.done === 0 && `Checked ${number(progress.read)} of ${number(progress.total)}.`}
        </Meter>
      )}
      <div class={armedFor === caution ? 'buttons' : 'buttons unarmed'}>
        <button
          autofocus
          disabled={isRunning && !isLong}
          onClick={() => (isRunning ? running.current!.abort() : dialog.current?.close())}
        >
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

function reportOf(
  { past, ifCutOff = '' }: Question,
  { asked, done, notFound, problem, isUncertain }: WriteResult,
): Report {
  if (done === asked && !problem) return { tone: 'good', text: `${past} ${count(done, 'message')}.`, hasActed: true };
  const gone =
    notFound > 0 ? ` Not found: ${number(notFound)}. Someone else has handled those messages, or is reading them.` : '';
  const rest = problem ? ` ${problem} The other messages are still parked. ${isUncertain ? ifCutOff : ''}` : '';
  return {
    tone: problem ? 'bad' : 'warn',
    text: `${past} ${number(done)} of ${count(asked, 'message')}.${gone}${rest}`.trim(),
    hasActed: done > 0 || !problem || !!isUncertain,
  };
}

function cancelled({ past, count: asked = 0, isReadOnly, ifCutOff = '' }: Question, done: number): Report {
  const extent = `${past} at least ${number(done)} of ${count(asked, 'message')}. The others are still parked. ${ifCutOff}`;
  return { tone: 'warn', text: `Cancelled. ${isReadOnly ? 'No file was saved.' : extent}`, hasActed: true };
}

function failureOf({ ifCutOff = '', isReadOnly }: Question, { message, name }: Error): Report {
  const isUnknown = name === 'NoAnswer' && !isReadOnly;
  const advice = isUnknown ? ` The action may have been partly or fully completed. ${ifCutOff}` : '';
  return { tone: 'bad', text: (message + advice).trim(), hasActed: isUnknown };
}
