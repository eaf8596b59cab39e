/** The operation was asked for wrongly, and has done nothing. */
export class UsageError extends Error {}
