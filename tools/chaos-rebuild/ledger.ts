import type { Delivery } from 'leveret';

export type Kind = 'old' | 'meanwhile' | 'retry' | 'delay';

export interface Entry {
  readonly kind: Kind;
  readonly n: number;
}

/** What the manual allows for each kill during a move. */
const BATCH = 1000;

/** What was confirmed, against what a listener gets in the end. */
export class Ledger {
  readonly sent: Record<Kind, number> = { old: 0, meanwhile: 0, retry: 0, delay: 0 };
  readonly #seen: Record<Kind, Set<number>> = {
    old: new Set(),
    meanwhile: new Set(),
    retry: new Set(),
    delay: new Set(),
  };
  readonly #counts = { 'old doubled': 0, 'others doubled': 0, 'out of order': 0, changed: 0 };

  get lost(): number {
    return Object.entries(this.sent).reduce((total, [kind, count]) => total + count - this.#seen[kind as Kind].size, 0);
  }

  next(kind: Kind): Entry {
    return { kind, n: this.sent[kind]++ };
  }

  receive({ kind, n }: Entry, { exchange, routingKey, attempt }: Delivery): void {
    const { old } = this.#seen;
    if (this.#seen[kind].has(n)) {
      this.#counts[kind === 'old' ? 'old doubled' : 'others doubled']++;
      return;
    }
    if (kind === 'old' ? n !== old.size : old.size < this.sent.old) this.#counts['out of order']++;
    this.#seen[kind].add(n);
    const isStraight = kind === 'delay' && n % 2 === 1;
    const expected = isStraight ? ['', 'orders', 1] : ['shop', `order.${kind}`, kind === 'retry' ? 2 : 1];
    if (expected.join() !== [exchange, routingKey, attempt].join()) this.#counts.changed++;
  }

  audit(kills: number, killsInMoves: number) {
    const counts = { ...this.sent, kills, lost: this.lost, ...this.#counts };
    const faults = (['lost', 'out of order', 'changed'] as const)
      .filter((name) => counts[name] > 0)
      .map((name) => `${counts[name]} ${name}.`);
    if (counts['old doubled'] > BATCH * killsInMoves) faults.push(`${counts['old doubled']} old messages are doubled.`);
    return { counts, faults };
  }
}
