interface Line {
  readonly at: number;
  readonly text: string;
  /** The id of the message that it is about. */
  readonly message: number | undefined;
}

/** What happened in one walk. */
export class Journal {
  readonly #lines: Line[] = [];
  readonly #start = performance.now();

  note(text: string, message?: number): void {
    this.#lines.push({ at: performance.now() - this.#start, text, message });
  }

  /** The lines about the walk as a whole, and those about the messages that are asked for. */
  read(messages: readonly number[] | 'all'): string[] {
    return this.#lines
      .filter(({ message }) => message === undefined || messages === 'all' || messages.includes(message))
      .map(({ at, text, message }) => {
        const subject = message === undefined ? '' : `  message ${message} `;
        return `${at.toFixed(1).padStart(10)} ms  ${subject}${text}`;
      });
  }
}
