import { Unusable } from '../support/check';
import { DAY, HOUR, MINUTE, SECOND } from '../support/duration';
import type { Schema } from '../support/schema';
import { normalize } from './key-path';

const BOOLEANS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));
const ISO_DURATION = /^p(?=.*\d)(?:(\d+)d)?(?:t(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d+)?)s)?)?$/;
/** A time needs its zone, or it would depend on the machine. */
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:\d\d))?$/;

/** Reads text as what the schema expects, quoted or not, in any case. What it cannot read is left for the check. */
export function readScalar(text: string, schema: Schema): unknown {
  const word = text.trim().toLowerCase();
  switch (schema.kind) {
    case 'text':
      return schema.words ? word : text;
    case 'boolean':
      return BOOLEANS.get(word) ?? text;
    case 'choice':
      return (
        schema.values.find((each) => each === BOOLEANS.get(word) || normalize(String(each)) === normalize(word)) ?? text
      );
    case 'number':
      return readNumber(word, schema.integer) ?? text;
    case 'duration':
      if (/^[\d.]+ ?M$/.test(text.trim()))
        return new Unusable(
          'the unit M is ambiguous: to RabbitMQ it is a month. Write minutes as m, and a month as 30d.',
        );
      if (schema.bareUnit && /^\d+$/.test(word)) return word + schema.bareUnit;
      return readNumber(word, true) ?? readIsoDuration(word) ?? word;
    case 'date':
      return readIsoDate(word) ?? text;
    default:
      return text;
  }
}

function readNumber(word: string, isWhole: boolean): number | Unusable | undefined {
  if (isWhole && /^\d{1,3}([.,]\d{3})+$/.test(word)) {
    return new Unusable(
      `${word} is ambiguous, since the separator could mark decimals or thousands. Write it with no point or comma.`,
    );
  }
  return /^[+-]?\d+(_\d+)*(\.\d+)?(e[+-]?\d+)?$/.test(word) ? Number(word.replaceAll('_', '')) : undefined;
}

function readIsoDate(word: string): Date | undefined {
  const day = ISO_DATE.exec(word)?.[1];
  // Date takes the 30th of February for a day in March.
  const isReal = day && (new Date(day).toJSON() as string | null)?.startsWith(day);
  return isReal ? new Date(word.toUpperCase().replace(' ', 'T')) : undefined;
}

function readIsoDuration(word: string): number | undefined {
  const parts = ISO_DURATION.exec(word)?.slice(1);
  if (!parts) return undefined;
  return Math.round(
    [DAY, HOUR, MINUTE, SECOND].reduce((sum, unit, index) => sum + unit * Number(parts[index] ?? 0), 0),
  );
}
