/** Texts that each format surely takes. */
export const FORMAT_SAMPLES: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    date: ['2024-01-15'],
    'date-time': ['2024-01-15T10:30:00.000Z', '2024-01-15T10:30:00Z', '2024-01-15T10:30:00+02:00'],
    time: ['10:30:00'],
    duration: ['PT5M'],
    email: ['ann@example.com', 'Ann.Lee+shop@mail.example.org'],
    uri: ['https://example.com/a?b=c', 'http://example.com', 'ftp://example.com/a'],
    uuid: [
      '3f2b8c1e-9d4a-4e7b-8c6f-1a2b3c4d5e6f',
      '3f2b8c1e-9d4a-1e7b-8c6f-1a2b3c4d5e6f',
      '018f8c1e-9d4a-7e7b-8c6f-1a2b3c4d5e6f',
    ],
    ipv4: ['192.0.2.1'],
    ipv6: ['2001:db8::1'],
    base64: ['dGV4dA=='],
    credit_card: ['4242424242424242'],
  }),
);

/** For the other formats, zod may run code beside the pattern, such as a checksum. */
const DECIDED_BY_PATTERN = new Set(
  (
    'cuid cuid2 date date-time duration e164 email ends_with hex hostname includes ipv4 ksuid lowercase nanoid ' +
    'starts_with time ulid uppercase uuid xid'
  ).split(' '),
);

/** What a format asks beyond the pattern that stands beside it. Nothing if that is not known. */
export function passesFormat(format: string, text: string, hasPattern: boolean): boolean | undefined {
  if ((hasPattern && DECIDED_BY_PATTERN.has(format)) || FORMAT_SAMPLES.get(format)?.includes(text)) return true;
  return format === 'uri' && !URL.canParse(text) ? false : undefined;
}

/** JSON Schema drops the flags of a pattern, and these escapes need the flag `u`. Throws if it is not a pattern. */
export function regExpOf(pattern: string): RegExp {
  return new RegExp(pattern, /\\[pPu]\{/.test(pattern) ? 'u' : '');
}
