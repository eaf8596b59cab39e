/** The base of every error that Leveret raises. `code` is stable; the wording of `message` is not. */
export class RabbitError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.name = new.target.name;
    this.code = code;
  }
}

/** The set-up, or the options of a call, are wrong. Every mistake found is in `problems`, with its place and cure. */
export class ConfigError extends RabbitError {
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
  constructor(message: string, options?: { cause?: unknown }) {
    super('CONNECTION', message, options);
  }
}

/** A queue, exchange or binding is missing, differs from its declaration, or may not be touched. */
export class TopologyError extends RabbitError {
  constructor(message: string, options?: { cause?: unknown }) {
    super('TOPOLOGY', message, options);
  }
}

/** A body cannot be read, or a payload cannot be written. Such a message skips its retries. */
export class ConversionError extends RabbitError {
  constructor(message: string, options?: { cause?: unknown }) {
    super('CONVERSION', message, options);
  }
}

/** One rule that a payload breaks. `path` is like `lines[0].quantity`, and empty for the payload itself. */
export interface ValidationIssue {
  readonly path: string;
  readonly message: string;
}

/** A payload was read, but breaks the rules of its type. Such a message skips its retries. */
export class ValidationError extends RabbitError {
  readonly issues: readonly ValidationIssue[];

  constructor(message: string, issues: readonly ValidationIssue[] = [], options?: { cause?: unknown }) {
    super('VALIDATION', message, options);
    this.issues = issues;
  }
}

/** Throw it from a handler when trying again cannot help: the message goes straight to the recoverer. */
export class NonRetryableError extends RabbitError {
  constructor(message: string, options?: { cause?: unknown }) {
    super('NON_RETRYABLE', message, options);
  }
}
