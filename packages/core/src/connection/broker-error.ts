const ReplyCode = { accessRefused: 403, notFound: 404, locked: 405, preconditionFailed: 406 } as const;

const CONNECTION_FORCED = 320;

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
