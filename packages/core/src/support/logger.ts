import { clip, printable } from './text';

/** Where Leveret writes, one line of text a call. `console` and a pino logger both fit. */
export interface Logger {
  /** Details for finding a fault. Default: they are left out. */
  debug?(message: string): void;
  /** Normal events, such as an opened connection. */
  info(message: string): void;
  /** Trouble that Leveret deals with by itself, such as a retry or a lost connection. */
  warn(message: string): void;
  /** Trouble that needs a person, such as a parked message. */
  error(message: string): void;
}

const MAX_LINE_BYTES = 4096;

const defaultLogger: Logger = {
  info: (line) => console.info(`[leveret] ${line}`),
  warn: (line) => console.warn(`[leveret] ${line}`),
  error: (line) => console.error(`[leveret] ${line}`),
};

export function toLine(message: string): string {
  return printable(clip(message, MAX_LINE_BYTES));
}

/** Wraps the user's logger, so that text from a message stays on its line and a broken logger breaks nothing else. */
export function safeLogger(logger: Logger = defaultLogger): Required<Logger> {
  const at = (level: keyof Logger) => (message: string) => {
    try {
      logger[level]?.(toLine(message));
    } catch {
      // There is nowhere left to say so.
    }
  };
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}
