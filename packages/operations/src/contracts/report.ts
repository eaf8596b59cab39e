import { quote } from '#internal';
import type { PlacedGap } from './schema-fit.js';
import type { Trial } from './try-values.js';
import type { Direction, Use } from './use.js';

const MOST_VALUES = 6;
const BREAKS = { read: 'was valid, and is now refused', written: 'may now be sent, and the other side refuses it' };

export interface ContractChanges {
  /** Messages in flight, or the other side of a contract, would fail. */
  readonly problems: string[];
  /** What could not be judged. */
  readonly notes: string[];
}

/** Words what is found about one old use. */
export class Report {
  readonly #changes: ContractChanges;
  readonly #subject: string;

  constructor(old: Use, changes: ContractChanges) {
    this.#changes = changes;
    const queue = old.queue === undefined ? 'a temporary queue' : quote(old.queue);
    const reader = old.stream?.reader === undefined ? '' : ` by the reader ${quote(old.stream.reader)}`;
    this.#subject = `${quote(old.name)}, ${old.action === 'send' ? 'as sent' : `as received from ${queue}${reader}`}`;
  }

  problem(text: string): void {
    this.#changes.problems.push(`${this.#subject}: ${text}`);
  }

  note(text: string): void {
    this.#changes.notes.push(`${this.#subject}: ${text}`);
  }

  gaps(direction: Direction, root: string, gaps: readonly PlacedGap[]): void {
    const lines = (chosen: readonly PlacedGap[]) =>
      [...new Set(chosen.map(({ path }) => path))].map((path) => {
        const whats = [...new Set(chosen.filter((each) => each.path === path).map(({ what }) => what))];
        const more = whats.length > MOST_VALUES ? [`${whats.length - MOST_VALUES} more`] : [];
        return [
          placeOf(root, path),
          new Intl.ListFormat('en', { type: 'disjunction' }).format([...whats.slice(0, MOST_VALUES), ...more]),
        ];
      });
    for (const [place, what] of lines(gaps.filter(({ kind }) => kind !== 'doubt')))
      this.problem(`${place}: ${what} ${BREAKS[direction]}.`);
    for (const [place, what] of lines(gaps.filter(({ kind }) => kind === 'doubt')))
      this.note(`${place}: cannot judge ${what}. Check it yourself.`);
  }

  trial(direction: Direction, root: string, trial: Trial): void {
    if (trial.is === 'unsure') this.note(`${root}: cannot judge ${trial.why}. Check it yourself.`);
    if (trial.is !== 'proof') return;
    const reason = trial.reason ? `: ${trial.reason}` : '';
    this.problem(`${placeOf(root, trial.path)}: the message ${trial.example} ${BREAKS[direction]}${reason}.`);
  }
}

function placeOf(root: string, path: string): string {
  return path === '' || path.startsWith('[') ? root + path : `${root}.${path}`;
}
