import { type Logger, safeLogger, toLine } from './logger';
import { isPromise } from './maybe-async';
import { ignore } from './waiting';

/** The kind of a log entry. Each name keeps its meaning in later releases, and more names may be added. */
export type LogEvent =
  | 'application.restart-failed'
  | 'application.start-failed'
  | 'config.warning'
  | 'connection.blocked'
  | 'connection.lost'
  | 'connection.opened'
  | 'connection.unblocked'
  | 'connection.waiting'
  | 'console.failed'
  | 'console.write'
  | 'credentials.renewal-failed'
  | 'credentials.renewed'
  | 'delay.refused'
  | 'delay.repair-failed'
  | 'delay.rescued'
  | 'delay.unmatched'
  | 'listener.interrupted'
  | 'listener.paused'
  | 'listener.resubscribe-failed'
  | 'listener.resubscribed'
  | 'listener.resumed'
  | 'listener.standby'
  | 'listener.started'
  | 'listener.stop-incomplete'
  | 'listener.warning'
  | 'message.answered'
  | 'message.copy-failed'
  | 'message.dead-letter-failed'
  | 'message.dead-lettered'
  | 'message.dropped'
  | 'message.held-too-long'
  | 'message.ignored'
  | 'message.kept'
  | 'message.late-error'
  | 'message.parked'
  | 'message.property-dropped'
  | 'message.recoverer-failed'
  | 'message.rejected'
  | 'message.reply-failed'
  | 'message.retried'
  | 'message.taken-back'
  | 'outbox.blocked'
  | 'outbox.database-failed'
  | 'outbox.retried'
  | 'outbox.schedule-unreadable'
  | 'outbox.send-failed'
  | 'outbox.set-aside'
  | 'plugin.stop-failed'
  | 'stream.no-position'
  | 'stream.overtaken'
  | 'stream.reading'
  | 'stream.recreated'
  | 'stream.save-failed'
  | 'stream.standby'
  | 'subscriber.failed'
  | 'topology.keep-alive-failed'
  | 'topology.restore-failed'
  | 'topology.restored'
  | 'topology.warning';

/** A structured log entry, as passed to the `log` option. It contains no payload and no password. */
export interface LogEntry {
  /** The severity. `error` needs an operator's attention, and `warn` is a problem that Leveret handles by itself. */
  readonly level: 'debug' | 'info' | 'warn' | 'error';
  /** A stable name, to filter and alert on. */
  readonly event: LogEvent;
  /** One line of human-readable text. The wording may change between releases. */
  readonly message: string;
  /** The id of the listener that the entry is about. */
  readonly listenerId?: string;
  /** The queue that the entry is about. */
  readonly queue?: string;
  /** The id of the message that the entry is about, if the message has one. */
  readonly messageId?: string;
  /** The number of the attempt to handle that message, starting at 1. */
  readonly attempt?: number;
  /** For an entry about one message: its values of the headers that `propagate` names, if it has any. */
  readonly context?: Readonly<Record<string, unknown>>;
  /** The original error that was thrown. */
  readonly error?: unknown;
}

export type LogFacts = Omit<LogEntry, 'level' | 'message'>;

/** Where an application's parts write. */
export interface Log extends Record<LogEntry['level'], (message: string, facts: LogFacts) => void> {
  /** Whether the facts reach the user. */
  readonly isStructured?: boolean;
}

export function createLog({ log, logger }: { log?: (entry: LogEntry) => unknown; logger?: Logger }): Log {
  if (!log) return safeLogger(logger);
  const at = (level: LogEntry['level']) => (message: string, facts: LogFacts) => {
    const known = Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined)) as LogFacts;
    try {
      const written = log({ level, ...known, message: toLine(message) });
      if (isPromise(written)) written.then(undefined, ignore);
    } catch {
      // There is nowhere left to say so.
    }
  };
  return { isStructured: true, debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}
