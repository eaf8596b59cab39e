import { ConnectionError } from '../support/errors';

const ReplyCode = { accessRefused: 403, notFound: 404, locked: 405, preconditionFailed: 406 } as const;

const CONNECTION_FORCED = 320;

/** The other end is there, and says no: trying again with the same settings will not help. */
export class RefusedError extends ConnectionError {
  override readonly name = 'ConnectionError';
}

/** The broker said no, and closed the channel or the connection. The message is its own text. */
export class BrokerError extends Error {
  override readonly name = 'BrokerError';
  readonly replyCode: number;

  constructor(replyCode: number, replyText: string) {
    super(replyText);
    this.replyCode = replyCode;
  }

  /** The refusal inside an amqplib error, if there is one. A shutdown or a lost socket is none. */
  static from(error: unknown): BrokerError | undefined {
    const { code, message } = (error ?? {}) as { code?: unknown; message?: string };
    if (typeof code !== 'number' || code === CONNECTION_FORCED) return undefined;
    return new this(code, /with message "(.*)"$/s.exec(message ?? '')?.[1] ?? String(message));
  }
}

/**
 * Until 4.3, RabbitMQ refuses an expired token with the code for a missing permission. It cuts the text at 255 bytes,
 * so long names can leave only the name of the OAuth 2 backend, which reports no other error there.
 */
export function isExpiredToken(error: unknown): boolean {
  const text = /refused for user '.*', backend (rabbit_auth_backend_o|.*token has expired)/s;
  return isRefusal(error, 'accessRefused') && text.test(error.message);
}

/** Whether the error, or one that caused it, is the broker's refusal for lack of a permission. */
export function isForbidden(error: unknown): boolean {
  return error instanceof Error && (isRefusal(error, 'accessRefused') || isForbidden(error.cause));
}

export function isRefusal<Reason extends keyof typeof ReplyCode>(
  error: unknown,
  reason: Reason,
): error is BrokerError & { replyCode: (typeof ReplyCode)[Reason] } {
  return error instanceof BrokerError && error.replyCode === ReplyCode[reason];
}
