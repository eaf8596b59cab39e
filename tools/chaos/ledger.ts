import { closeSync, openSync, readdirSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';

/** `rejected` may have arrived all the same; `not-sent` must not have. `offset` is a stream's message that came to an end. */
const ENTRIES = ['sent', 'confirmed', 'rejected', 'not-sent', 'handled', 'parked', 'offset'] as const;
export type Entry = (typeof ENTRIES)[number];

/**
 * Opens this process's page of the ledger in `folder`. An entry is with the kernel when the call returns, so it
 * survives a kill -9 of the process.
 */
export function ledgerWriter(folder: string) {
  const file = openSync(join(folder, `${process.pid}.ledger`), 'a');
  return (entry: Entry, id: string | number) => void writeSync(file, `${entry} ${id}\n`);
}

/** What became of each id, according to the pages in a folder. */
export class Ledger {
  readonly #folder: string;
  /** For each entry, how often each id has it. */
  readonly #ids = Object.fromEntries(ENTRIES.map((entry) => [entry, new Map()])) as Record<Entry, Map<string, number>>;
  readonly #offsets = new Map<string, number>();
  readonly #buffer = Buffer.alloc(1 << 20);

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Takes in what was written since the last call. */
  read() {
    for (const page of readdirSync(this.#folder)) if (page.endsWith('.ledger')) this.#readPage(page);
    return this;
  }

  /** How many ids have the entry. */
  count(...entries: Entry[]) {
    return entries.reduce((sum, entry) => sum + this.#ids[entry].size, 0);
  }

  ids(entry: Entry) {
    return [...this.#ids[entry].keys()];
  }

  /** The ids that have the entry more than once. */
  repeated(entry: Entry) {
    return this.ids(entry).filter((id) => this.#ids[entry].get(id)! > 1);
  }

  /** Grows with each entry of that process. */
  writtenBy(pid: number) {
    return this.#offsets.get(`${pid}.ledger`) ?? 0;
  }

  balance() {
    const times = (id: string, ...entries: Entry[]) =>
      entries.reduce((sum, entry) => sum + (this.#ids[entry].get(id) ?? 0), 0);
    const ends = (id: string) => times(id, 'handled', 'parked');
    return {
      /** Handled or parked more than once, which at-least-once allows. */
      duplicated: [...new Set([...this.ids('handled'), ...this.ids('parked')])].filter((id) => ends(id) > 1),
      /** Confirmed, but neither handled nor parked. */
      lost: this.ids('confirmed').filter((id) => ends(id) === 0),
      /** Sends that neither resolved nor rejected. */
      hanging: this.ids('sent').filter((id) => times(id, 'sent') > times(id, 'confirmed', 'rejected', 'not-sent')),
      /** Rejected as not sent, and arrived. */
      ghosts: this.ids('not-sent').filter((id) => ends(id) > 0),
    };
  }

  #readPage(page: string) {
    const file = openSync(join(this.#folder, page), 'r');
    let offset = this.#offsets.get(page) ?? 0;
    for (;;) {
      const text = this.#buffer.toString('latin1', 0, readSync(file, this.#buffer, { position: offset }));
      // Half a line is still being written, or its writer was killed.
      const end = text.lastIndexOf('\n');
      if (end < 0) break;
      offset += end + 1;
      for (const line of text.slice(0, end).split('\n')) {
        const [entry, id] = line.split(' ') as [Entry, string];
        this.#ids[entry].set(id, (this.#ids[entry].get(id) ?? 0) + 1);
      }
    }
    this.#offsets.set(page, offset);
    closeSync(file);
  }
}
