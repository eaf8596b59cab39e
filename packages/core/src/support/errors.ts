import { type Duration, formatDuration, toMillis, YEAR } from './duration';
import { show } from './text';

/** The base class of every error that Leveret throws. `code` is stable, but the wording of `message` may change. */
export class RabbitError extends Error {
  /** @internal */
  static readonly errorName: string = 'RabbitError';
  /** Identifies the kind of error. Unlike the wording of `message`, it never changes. */
  readonly code: string;

  constructor(code: string, message: string, options?: { cause?: unknown }) {
    super(message, options);
    // A minifier renames classes, so Leveret's own state their names.
    this.name = Object.hasOwn(new.target, 'errorName') ? new.target.errorName : new.target.name;
    this.code = code;
  }
}

/**
 * The configuration, or the options of a call, are invalid. `problems` lists each mistake, with its location and fix.
 */
export class ConfigError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ConfigError';
  /** One line for each mistake. */
  readonly problems: readonly string[];

  constructor(problems: string | readonly string[], options?: { cause?: unknown }) {
    const all = typeof problems === 'string' ? [problems] : problems;
    const list = all.map((problem) => `\n  - ${problem}`).join('');
    super('CONFIG', all.length === 1 ? all.join('') : `${all.length} mistakes in the configuration:${list}`, options);
    this.problems = all;
  }
}

/** The broker is unreachable or refuses the credentials, or the application is stopped. */
export class ConnectionError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ConnectionError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('CONNECTION', message, options);
  }
}

/** A queue, exchange or binding is missing, differs from its declaration, or is not accessible to the broker user. */
export class TopologyError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'TopologyError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('TOPOLOGY', message, options);
  }
}

/**
 * A body cannot be decoded, or a payload cannot be encoded. A received message is not retried if the error is about its
 * own body.
 */
export class ConversionError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ConversionError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('CONVERSION', message, options);
  }
}

/** One validation rule that a payload breaks. */
export interface ValidationIssue {
  /** The location in the payload, such as `lines[0].quantity`. It is empty for the payload as a whole. */
  readonly path: string;
  /** What is wrong with the value at `path`. */
  readonly message: string;
}

/**
 * A payload was decoded, but breaks the validation rules of its type. A received message is not retried if the error is
 * about its own payload.
 */
export class ValidationError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ValidationError';
  /** What is wrong with the payload, field by field. */
  readonly issues: readonly ValidationIssue[];

  constructor(message: string, issues: readonly ValidationIssue[] = [], options?: { cause?: unknown }) {
    super('VALIDATION', message, options);
    this.issues = issues;
  }
}

/** Throw this from a handler when a retry cannot help. The message goes straight to the recoverer. */
export class NonRetryableError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'NonRetryableError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('NON_RETRYABLE', message, options);
  }
}

/**
 * Throw this from a handler to set the delay before the next attempt. The delay can be up to a year. The failure uses
 * up an attempt like any other.
 */
export class RetryAfterError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'RetryAfterError';
  /** The delay before the next attempt, in milliseconds. */
  readonly delay: number;

  constructor(delay: Duration, message?: string, options?: { cause?: unknown }) {
    const millis = toMillis(delay);
    if (!(millis >= 0 && millis <= YEAR)) {
      throw new ConfigError(
        `RetryAfterError: Invalid delay ${show(delay)}. Expected a duration of up to a year as the first argument, like "30s".`,
      );
    }
    super('RETRY_AFTER', message ?? `The handler asked for a retry after ${formatDuration(millis)}.`, options);
    this.delay = millis;
  }
}

/**
 * Throw this from a handler that has lost a race for some data, as with an optimistic lock. The message is decoded and handled
 * again, and uses no attempt. In each process, the messages that have lost for the same `key` take turns.
 */
export class ConflictError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ConflictError';
  /** Names the data, such as the id of a row. */
  readonly key: string;

  constructor(key: string) {
    super('CONFLICT', 'Another handler has changed the same data.');
    this.key = key;
  }
}

/** A request was sent, but no reply arrived in time. The request may have been processed anyway. */
export class ReplyTimeoutError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ReplyTimeoutError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('REPLY_TIMEOUT', message, options);
  }
}

/** The handler of a request failed. `message` is the message of the handler's error. */
export class RemoteError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'RemoteError';
  /** The name of the handler's error. */
  readonly remoteName: string;
  /**
   * The code of the handler's error, if it had one. `code` has the same value if this is a string, and is `REMOTE`
   * otherwise.
   */
  readonly remoteCode: string | number | undefined;

  constructor(remote: { name: string; message: string; code?: string | number }) {
    super(typeof remote.code === 'string' ? remote.code : 'REMOTE', remote.message, { cause: remote });
    this.remoteName = remote.name;
    this.remoteCode = remote.code;
  }
}

/** Under Jest, Node's own errors come from another realm, so `instanceof` does not work. */
export function isEncodingError(error: unknown): error is Error {
  return ['TypeError', 'RangeError'].includes((error as Error | null | undefined)?.name ?? '');
}
