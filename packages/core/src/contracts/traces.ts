// Where a change to a payload shows: in the issues that its type finds, or in the type's output.
import { inspect, isDeepStrictEqual } from 'node:util';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { classOf, isObject } from '../conversion/classes';
import { isDate, isMap, isSet } from '../support/kinds';

/** The places at which the result for a changed payload departs from the `output` for the whole one. */
export function tracesIn(result: StandardSchemaV1.Result<unknown>, output: unknown): Set<string> {
  const traces = new Set<string>();
  const compare = (a: unknown, b: unknown, place: string): void => {
    if (Object.is(a, b)) return;
    const [ours, theirs] = [membersOf(a), membersOf(b)];
    if (ours.size > 0 && theirs.size > 0)
      for (const key of new Set([...ours.keys(), ...theirs.keys()]))
        compare(ours.get(key), theirs.get(key), `${place}/${key}`);
    else if (!isEqual(a, b)) traces.add(place);
  };
  if (!result.issues) compare(result.value, output, 'output');
  // Not the issues inside a union's issue, which also come from members that the payload was never meant for.
  for (const { path = [] } of result.issues ?? [])
    traces.add(Array.from(path, (step) => String(typeof step === 'object' ? step.key : step)).join('/'));
  return traces;
}

function membersOf(value: unknown): Map<string, unknown> {
  if (!isObject(value)) return new Map();
  if (isMap(value)) return new Map([...value].map(([key, member], at) => [String(isObject(key) ? at : key), member]));
  return new Map(Object.entries(isSet(value) ? [...value] : value));
}

/** Whether `trial` equals the two runs on the whole payload, wherever those equal each other. */
export function agrees(trial: unknown, before: unknown, after: unknown): boolean {
  if (isEqual(before, after)) return isEqual(before, trial);
  if (typeof trial !== typeof before) return false;
  if (!isObject(trial) || !isObject(before) || !isObject(after)) return true;
  const names = new Set([trial, before].flatMap((each) => Object.keys(each)));
  return [...names].every((name) =>
    agrees(Reflect.get(trial, name), Reflect.get(before, name), Reflect.get(after, name)),
  );
}

/** A transform may return an instance with private fields, which only its getters and its JSON show. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return Object.is(a, b) || (typeof a === 'function' && typeof b === 'function');
  const [ours, theirs] = [Object.entries(a), Object.entries(b)];
  if (classOf(a) !== classOf(b) || ours.length !== theirs.length) return false;
  if (ours.length === 0) return isDeepStrictEqual(a, b) && (isDate(a) || revealed(a) === revealed(b));
  return ours.every(([name, member]) => Object.hasOwn(b, name) && isEqual(member, Reflect.get(b, name)));
}

const IN_FULL = { showHidden: true, getters: true, depth: 10, maxStringLength: null, maxArrayLength: null };

function revealed(value: object): string {
  const { toJSON } = value as { toJSON?: () => unknown };
  return inspect([value, toJSON?.call(value)], IN_FULL);
}
