import { clip, dryRead, messageOf, printable, settled } from '#internal';
import type { ValidationError } from 'leveret';
import { allows } from './allows.js';
import { JSON_TYPE } from './conversion.js';
import { samplesOf } from './samples.js';
import type { Body, Direction, LiveBody } from './use.js';
import { isOverrun, within } from './within.js';

/** For all the samples of one payload together. */
const DEADLINE_MS = 5000;
const FIELDS = { exchange: '', routingKey: '', deliveryTag: 0, redelivered: false };

export type Trial =
  | { readonly is: 'passed' }
  /** The old type surely accepted it and the new one refuses it, or the new one sends it and the old one refuses it. */
  | { readonly is: 'proof'; readonly example: string; readonly path: string; readonly reason?: string }
  | { readonly is: 'unsure'; readonly why: string };

interface Circumstances {
  readonly direction: Direction;
  /** Such a document states rules for some parts of a class that are in fact unchecked. */
  readonly isFromRelease02: boolean;
  /** Whether a custom converter or a post-processor now comes before the type. */
  readonly hasNewCode: boolean;
  readonly typeId: string | undefined;
}

/** Looks for a value that proves a break, by running the new type. */
export async function tryValues(old: Body, now: LiveBody, circumstances: Circumstances): Promise<Trial> {
  const { direction, isFromRelease02, hasNewCode, typeId } = circumstances;
  const deadline = performance.now() + DEADLINE_MS;
  const isRead = direction === 'read';
  const isClass = !(now.type && '~standard' in now.type);
  let trial: Trial = { is: 'passed' };
  try {
    const samples = within(DEADLINE_MS, () =>
      samplesOf((isRead ? old : now).schema)
        .filter((value) => allows(old.schema, value) === isRead)
        .map((value) => ({ json: JSON.stringify(value), expected: allows(now.schema, value) })),
    );
    for (const { json, expected } of samples) {
      const error = await errorOf(json, typeId, now, deadline);
      const example = clip(printable(json), 500);
      if (error && !isRefusal(error)) {
        if (trial.is === 'passed')
          trial = { is: 'unsure', why: `${example}, for which a rule failed (${reasonOf(error)})` };
      } else if (!!error === isRead) {
        // If the new schema is wrong about the new type, the old schema may be as wrong about the old type.
        const isSure =
          isRead && expected === true ? hasNewCode : !(isFromRelease02 && isClass && expected === undefined);
        const [issue] = error?.issues ?? [];
        if (isSure) return { is: 'proof', example, path: issue?.path ?? '', reason: error && reasonOf(issue ?? error) };
        const outcome = error ? `is now refused (${reasonOf(error)})` : 'may now be sent';
        if (trial.is === 'passed')
          trial = { is: 'unsure', why: `whether the old type accepted ${example}, which ${outcome}` };
      }
    }
    return trial;
  } catch (error) {
    if (!isOverrun(error)) throw error;
    return {
      is: 'unsure',
      why: `sample values, which are too large or took more than ${DEADLINE_MS / 1000} s to validate`,
    };
  }
}

/** Nothing if the type accepts the JSON. */
async function errorOf(json: string, typeId: string | undefined, { type, reader }: LiveBody, deadline: number) {
  const headers = typeId === undefined ? {} : { __TypeId__: typeId };
  const wire = { fields: FIELDS, properties: { contentType: JSON_TYPE, headers }, content: Buffer.from(json) };
  const settings = { ...reader, encrypted: false, handlers: [{ type, invoke: () => {} }] };
  const left = () => Math.max(1, deadline - performance.now());
  const outcome = within(left(), () => dryRead(wire, settings, {})).then(
    () => undefined,
    (error: unknown): Partial<ValidationError> => (error instanceof Error ? error : { message: messageOf(error) }),
  );
  if (!(await settled(outcome, { timeout: left() })) || performance.now() > deadline)
    throw new RangeError('No time left.');
  return outcome;
}

/** A rule that throws gives a ValidationError with a cause. Not by instanceof: it may be of another copy of the package. */
function isRefusal({ code, cause }: Partial<ValidationError>): boolean {
  return code === 'CONVERSION' || (code === 'VALIDATION' && cause === undefined);
}

function reasonOf({ message = '' }: { message?: string }): string {
  return clip(printable(message), 300).replace(/\.$/, '');
}
