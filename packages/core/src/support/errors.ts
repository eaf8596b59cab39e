import { type Duration, formatDuration, toMillis, YEAR } from './duration';
import { show } from './text';

/** The base of every error that Leveret raises. `code` is stable; the wording of `message` is not. */
export class RabbitError extends Error {
  /** @internal */
  static readonly errorName: string = 'RabbitError';
  /** Tells the kinds of error apart. Unlike the wording of `message`, it never changes. */
  readonly code: string;

  constructor(code: string, message: string, options?: { cause?: unknown }) {
    super(message, options);
    // A minifier renames classes, so Leveret's own state their names.
    this.name = Object.hasOwn(new.target, 'errorName') ? new.target.errorName : new.target.name;
    this.code = code;
  }
}

/** The set-up, or the options of a call, are wrong. Every mistake found is in `problems`, with its place and cure. */
export class ConfigError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ConfigError';
  /** One line for each mistake. */
  readonly problems: readonly string[];

  constructor(problems: string | readonly string[], options?: { cause?: unknown }) {
    const all = typeof problems === 'string' ? [problems] : problems;
    const list = all.map((problem) => `\n  - ${problem}`).join('');
    super('CONFIG', all.length === 1 ? all.join('') : `${all.length} mistakes in the set-up:${list}`, options);
    this.problems = all;
  }
}

/** The broker cannot be reached or refuses the login, or the application is stopped. */
export class ConnectionError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ConnectionError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('CONNECTION', message, options);
  }
}

/** A queue, exchange or binding is missing, differs from its declaration, or may not be touched. */
export class TopologyError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'TopologyError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('TOPOLOGY', message, options);
  }
}

/** A body cannot be read, or a payload cannot be written. A message whose own body it is skips its retries. */
export class ConversionError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ConversionError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('CONVERSION', message, options);
  }
}

/** One rule that a payload breaks. `path` is like `lines[0].quantity`, and empty for the payload itself. */
export interface ValidationIssue {
  /** Where in the payload it is. It is empty for the payload as a whole. */
  readonly path: string;
  /** What is wrong there. */
  readonly message: string;
}

/** A payload was read, but breaks the rules of its type. A message whose own payload it is skips its retries. */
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

/** Throw it from a handler when trying again cannot help: the message goes straight to the recoverer. */
export class NonRetryableError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'NonRetryableError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('NON_RETRYABLE', message, options);
  }
}

/** Throw it from a handler to name the wait before the next attempt. It uses up an attempt like any other failure. */
export class RetryAfterError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'RetryAfterError';
  /** In milliseconds. */
  readonly delay: number;

  constructor(delay: Duration, message?: string, options?: { cause?: unknown }) {
    const millis = toMillis(delay);
    if (!(millis >= 0 && millis <= YEAR)) {
      throw new ConfigError(`RetryAfterError takes a duration of up to a year first, like "30s", not ${show(delay)}.`);
    }
    super('RETRY_AFTER', message ?? `The handler asked for a retry after ${formatDuration(millis)}.`, options);
    this.delay = millis;
  }
}

/** A request was sent, and no reply came in time. It may have been worked on all the same. */
export class ReplyTimeoutError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'ReplyTimeoutError';
  constructor(message: string, options?: { cause?: unknown }) {
    super('REPLY_TIMEOUT', message, options);
  }
}

/** The handler of a request failed. The message is that of its error. */
export class RemoteError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'RemoteError';
  /** The name of the handler's error. */
  readonly remoteName: string;
  /** The code of the handler's error, if it had one. `code` is that too if it is a string, and else `REMOTE`. */
  readonly remoteCode: string | number | undefined;

  constructor(remote: { name: string; message: string; code?: string | number }) {
    super(typeof remote.code === 'string' ? remote.code : 'REMOTE', remote.message, { cause: remote });
    this.remoteName = remote.name;
    this.remoteCode = remote.code;
  }
}

/** Node's own errors are of another realm under Jest, so `instanceof` does not tell. */
export function isEncodingError(error: unknown): error is Error {
  return ['TypeError', 'RangeError'].includes((error as Error | null | undefined)?.name ?? '');
}
