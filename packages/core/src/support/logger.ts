import { clip, printable } from './text';

/** Receives Leveret's log messages, one line of text per call. Both `console` and a pino logger work. */
export interface Logger {
  /** Details for debugging. Default: they are not logged. */
  debug?(message: string): void;
  /** Normal events, such as an opened connection. */
  info(message: string): void;
  /** Problems that Leveret handles by itself, such as a retry or a lost connection. */
  warn(message: string): void;
  /** Problems that need an operator's attention, such as a parked message. */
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
