import { isRecord, is } from './schema';
import { clip, printable } from './text';

/** Where Leveret writes, one line of text a call. `console` and a pino logger both fit. */
export interface Logger {
  debug?(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

export const loggerSchema = is.code(
  'an object with info, warn and error methods, such as console',
  (value) => isRecord(value) && ['info', 'warn', 'error'].every((level) => typeof value[level] === 'function'),
);

const MAX_LINE_BYTES = 4096;

const defaultLogger: Logger = {
  info: (line) => console.info(`[leveret] ${line}`),
  warn: (line) => console.warn(`[leveret] ${line}`),
  error: (line) => console.error(`[leveret] ${line}`),
};

/** Wraps the user's logger, so that text from a message stays on its line and a broken logger breaks nothing else. */
export function safeLogger(logger: Logger = defaultLogger): Required<Logger> {
  const at = (level: keyof Logger) => (message: string) => {
    try {
      logger[level]?.(printable(clip(message, MAX_LINE_BYTES)));
    } catch {
      // There is nowhere left to say so.
    }
  };
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}
