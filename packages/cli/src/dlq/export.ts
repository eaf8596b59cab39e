import { quote } from '#internal';
import { count, exportParked } from '#operations';
import { printJsonLine, tell } from '../terminal.js';
import { type DlqOptions, watched, withDeadLetters } from './dead-letters.js';

export function exportMessages(queue: string, options: DlqOptions): Promise<number> {
  return withDeadLetters(queue, options, async (letters) => {
    const { limit } = options;
    // On a terminal, a progress bar would mix with the messages.
    const swept = await watched(({ signal }) => exportParked(letters, printJsonLine, { signal, limit }));
    const { report, remarks } = swept;
    tell(
      [
        `Exported ${count(report.matched, 'message')} from ${quote(report.from)}. Nothing was removed.`,
        ...remarks,
      ].join('\n'),
    );
    return swept;
  });
}
