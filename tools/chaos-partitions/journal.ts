import { openSync, readSync } from 'node:fs';
import { KEYS } from './workload.js';

/** Follows the file to which the workers append. */
export class Journal {
  readonly ended = new Set<number>();
  /** Each began before the previous entry of its key had ever ended. */
  readonly early = new Set<number>();
  repeats = 0;
  readonly #file: number;
  readonly #buffer = Buffer.alloc(1 << 20);
  #offset = 0;

  constructor(path: string) {
    this.#file = openSync(path, 'a+');
  }

  read(): void {
    for (;;) {
      const text = this.#buffer.toString('latin1', 0, readSync(this.#file, this.#buffer, { position: this.#offset }));
      const end = text.lastIndexOf('\n');
      if (end < 0) return;
      this.#offset += end + 1;
      for (const line of text.slice(0, end).split('\n')) {
        const [what, id] = [line[0], Number(line.split(' ')[1])];
        if (what === 'b' && id >= KEYS && !this.ended.has(id - KEYS)) this.early.add(id);
        else if (what === 'e' && this.ended.has(id)) this.repeats++;
        else if (what === 'e') this.ended.add(id);
      }
    }
  }
}
