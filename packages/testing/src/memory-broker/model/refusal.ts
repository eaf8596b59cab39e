const CODES = {
  CONNECTION_FORCED: 320,
  ACCESS_REFUSED: 403,
  NOT_FOUND: 404,
  RESOURCE_LOCKED: 405,
  PRECONDITION_FAILED: 406,
  NOT_ALLOWED: 530,
  NOT_IMPLEMENTED: 540,
  INTERNAL_ERROR: 541,
} as const;

/** The broker's "no", in RabbitMQ's own words, because Leveret reads them. */
export class Refusal extends Error {
  readonly code: number;
  readonly closes: 'channel' | 'connection';

  constructor(kind: keyof typeof CODES, text: string, closes?: Refusal['closes']) {
    super(`${kind} - ${text}`);
    this.code = CODES[kind];
    this.closes = closes ?? (this.code >= 400 && this.code < 500 ? 'channel' : 'connection');
  }
}

export function notModelled(what: string): Refusal {
  const text = `a MemoryBroker does not model ${what}. Test this on a real broker, such as one from startBroker()`;
  return new Refusal('NOT_IMPLEMENTED', text, 'channel');
}

/** Refuses a declaration that differs from what exists. */
export function expectEquivalent(subject: string, name: string, received: unknown, current: unknown): void {
  if (received === current) return;
  const show = (value: unknown) => (value === undefined ? 'none' : `'${value as string}'`);
  throw new Refusal(
    'PRECONDITION_FAILED',
    `inequivalent arg '${name}' for ${subject}: received ${show(received)} but current is ${show(current)}`,
  );
}
