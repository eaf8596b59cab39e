import { count, DeadLetters, type Selection, type SweepOptions, type SweepResult, UsageError } from '#operations';
import { needBroker } from '../broker.js';
import { readSetUp, type SetUpOptions } from '../set-up.js';
import { clearProgress, Exit, interruption, showProgress, table, tell } from '../terminal.js';

const ERRORS_SHOWN = 20;

export interface DlqOptions extends SetUpOptions, Omit<Selection, 'queue'> {
  readonly json?: boolean;
  readonly limit?: number;
}

/** What the `dlq` commands share, from their arguments to their exit code. */
export async function withDeadLetters(
  queue: string,
  options: DlqOptions,
  work: (
    letters: DeadLetters,
    reopen: () => Promise<DeadLetters>,
  ) => Promise<Pick<SweepResult, 'isInterrupted' | 'problem'>>,
): Promise<number> {
  if (options.from === queue)
    throw new UsageError(
      "<queue> and --from name the same queue. Pass the listener's queue as <queue>, and its dead-letter queue as --from.",
    );
  const setUp = await readSetUp(options);
  await using broker = needBroker(options, setUp);
  const open = (notify: typeof tell) => DeadLetters.open({ ...options, queue }, { broker, setUp, notify });
  await using letters = await open(tell);
  const { isInterrupted, problem } = await work(letters, () => open(() => {}));
  return isInterrupted ? Exit.interrupted : problem ? Exit.problem : Exit.ok;
}

/** Runs a sweep with a progress bar, until it is done or Ctrl-C is pressed. */
export async function watched<T extends SweepResult>(sweep: (watch: SweepOptions) => Promise<T>): Promise<T> {
  const result = await sweep({ signal: interruption(), onProgress: showProgress }).finally(clearProgress);
  if (result.problem) tell(result.problem);
  if (result.isInterrupted) tell('Interrupted. The remaining messages are still parked.');
  return result;
}

export function errorTable(errors: readonly { readonly error: string; readonly count: number }[]): string[] {
  const rows = errors.slice(0, ERRORS_SHOWN).map((each) => [each.count, each.error]);
  const more = errors.length - rows.length;
  return [
    ...(rows.length > 0 ? ['', ...table(['count', 'error'], rows)] : []),
    ...(more > 0 ? [`And ${count(more, 'more error')}, which --json shows.`] : []),
  ];
}
