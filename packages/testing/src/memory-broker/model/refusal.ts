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

/** The protocol has no room for more, so the broker cuts a longer text. */
const MAX_TEXT = 255;

/** The broker's "no", in RabbitMQ's own words, because Leveret reads them. */
export class Refusal extends Error {
  readonly code: number;
  readonly closes: 'channel' | 'connection';

  constructor(kind: keyof typeof CODES, text: string, closes?: Refusal['closes']) {
    const whole = `${kind} - ${text}`;
    super(whole.length > MAX_TEXT ? `${whole.slice(0, MAX_TEXT - 3)}...` : whole);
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
  const hasBoth = received !== undefined && current !== undefined;
  const show = (value: unknown) => {
    if (value === undefined) return 'none';
    return hasBoth ? `'${value as string}'` : `the value '${value as string}' of type '${wireTypeOf(value)}'`;
  };
  throw new Refusal(
    'PRECONDITION_FAILED',
    `inequivalent arg '${name}' for ${subject}: received ${show(received)} but current is ${show(current)}`,
  );
}

/** The broker's name for the type that amqplib chooses for a value. */
export function wireTypeOf(value: unknown): string {
  if (typeof value !== 'number') return typeof value === 'boolean' ? 'bool' : 'longstr';
  if (!Number.isInteger(value)) return 'double';
  const fits = (bits: number) => value >= -(2 ** (bits - 1)) && value < 2 ** (bits - 1);
  return fits(8) ? 'byte' : fits(16) ? 'short' : fits(32) ? 'signedint' : 'long';
}
