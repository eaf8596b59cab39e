import { inspect, isDeepStrictEqual } from 'node:util';
import { classOf, isObject } from '../conversion/classes';
import { ConversionError } from '../support/errors';
import { type MaybePromise, observe, type Outcome } from '../support/maybe-async';
import { isTable } from '../support/schema';
import type { Listing } from './listing';

/** Each trial reads the whole payload again. */
const MAX_GROUPS = 1000;
/** Up to this many fields of one group are also tried one by one. */
const SMALL_GROUP = 16;
/** A wider object is taken for a record: a key that the output still has is read, and its values are alike. */
const WIDE_OBJECT = 100;

const MADE_UP = 'leveretProbe';

interface Field {
  readonly holder: Record<string, unknown>;
  readonly name: string;
}

/** A field that may be unread: the type does not list it, and the output does not show it. */
interface Suspect extends Field {
  readonly listing: Listing;
  readonly path: string;
  /** The same field of like items in an array is tried together. */
  readonly group: string;
}

/** False if the listing shows that the type reads all of `data`, which is the usual case. */
export function mayHaveUnread(data: unknown, listing: Listing): boolean {
  if (Array.isArray(data))
    return data.some((item, index) => isObject(item) && mayHaveUnread(item, listing.item(index)));
  if (!isObject(data) || ArrayBuffer.isView(data)) return false;
  const own = listing.narrowedTo(data);
  for (const name in data) {
    const { isRead, value } = own.field(name);
    if (isRead !== true || mayHaveUnread((data as Record<string, unknown>)[name], value)) return true;
  }
  return false;
}

/**
 * Finds the fields of a valid payload that its type does not read. Where the listing cannot tell, a field is unread if the
 * type's output is the same without it, and also with a value of another kind.
 */
export class UnreadFields {
  readonly #data: unknown;
  readonly #output: unknown;
  readonly #read: (data: unknown) => MaybePromise<unknown>;
  readonly #unread: Field[] = [];
  #suspects: Suspect[] = [];

  /** `read` gives the type's output for some data, and `output` is what it gave for the whole. */
  constructor(data: unknown, output: unknown, read: (data: unknown) => MaybePromise<unknown>) {
    this.#data = data;
    this.#output = output;
    this.#read = read;
  }

  /** Returns a copy of the data without them, or the data itself if there are none. It yields what may have to be awaited. */
  *remove(listing: Listing): Generator<unknown, unknown, unknown> {
    this.#sort(this.#data, listing, this.#output, '');
    for (let tried = 0; this.#suspects.length > 0;) {
      const suspects = this.#suspects;
      this.#suspects = [];
      if (yield* this.#tryWithout(suspects)) continue;
      const records = yield* this.#recordsAmong(suspects);
      const groups = new Map<string, Suspect[]>();
      for (const each of suspects)
        if (records.has(each.holder)) this.#sort(each.holder[each.name], each.listing, undefined, each.path);
        else (groups.get(each.group) ?? groups.set(each.group, []).get(each.group)!).push(each);
      if ((tried += groups.size) > MAX_GROUPS) throw tooManySuspects();
      for (const group of groups.values()) {
        if (groups.size > 1 && (yield* this.#tryWithout(group))) continue;
        for (const each of group) {
          if (group.length > 1 && group.length <= SMALL_GROUP && (yield* this.#tryWithout([each]))) continue;
          this.#sort(each.holder[each.name], each.listing, undefined, each.path);
        }
      }
    }
    return this.#unread.length === 0 ? this.#data : without(this.#data, this.#unread);
  }

  /** Notes the fields that are surely unread, and the suspects. `output` is what stands at the same place in the output. */
  #sort(data: unknown, listing: Listing, output: unknown, parent: string): void {
    const shown = (isObject(output) ? output : {}) as Record<string, unknown>;
    if (Array.isArray(data))
      data.forEach((item, index) => this.#sort(item, listing.item(index), shown[index], `${parent}[]`));
    if (!isTable(data)) return;
    const names = Object.keys(data);
    const own = listing.narrowedTo(data);
    let kind: string | undefined;
    for (const name of names) {
      const { isRead, value } = own.field(name);
      const [member, result, path] = [data[name], shown[name], `${parent}.${name}`];
      const inner = names.length > WIDE_OBJECT ? `${parent}.*` : path;
      const isShown =
        Object.hasOwn(shown, name) &&
        (member === result || (isObject(member) && isObject(result)) || names.length > WIDE_OBJECT);
      if (!isRead) this.#unread.push({ holder: data, name });
      else if (isRead === true || isShown) this.#sort(member, value, result, inner);
      else {
        // The members of a union differ in the keys of their output.
        kind ??= Object.keys(shown).slice(0, WIDE_OBJECT).join();
        this.#suspects.push({ holder: data, name, listing: value, path: inner, group: `${path} ${kind}` });
      }
    }
  }

  /**
   * Notes these fields as unread if they make no difference. Their absence alone would not show it: a default may be equal
   * today, and the difference may be in a part of the output that changes by itself.
   */
  *#tryWithout(fields: readonly Field[]): Generator<unknown, boolean, unknown> {
    if (!(yield* this.#isSameFor(without(this.#data, [...this.#unread, ...fields])))) return false;
    if (!(yield* this.#isSameFor(without(this.#data, this.#unread, fields)))) return false;
    for (const field of fields) this.#unread.push(field);
    return true;
  }

  /** The wide objects in which a made-up key makes a difference, and so every key. */
  *#recordsAmong(suspects: readonly Field[]): Generator<unknown, Set<object>, unknown> {
    const records = new Set<object>();
    const wide = [...namesByHolder(suspects)].filter(([, names]) => names.size > WIDE_OBJECT).slice(0, MAX_GROUPS);
    for (const [holder] of wide)
      if (!(yield* this.#isSameFor(without(this.#data, [], [{ holder, name: MADE_UP }])))) records.add(holder);
    return records;
  }

  *#isSameFor(data: unknown): Generator<unknown, boolean, unknown> {
    const trial = (yield observe(
      () => this.#read(data),
      (outcome) => outcome,
    )) as Outcome<unknown>;
    if (!trial.failed && isEqual(this.#output, trial.value)) return true;
    // A second run on the whole shows what changes by itself, such as a generated id. It also throws if a rule is down.
    const control = yield this.#read(without(this.#data, []));
    return !trial.failed && agrees(trial.value, this.#output, control);
  }
}

/** A copy, in which the `spoiled` fields have a value of another kind. */
function without(data: unknown, fields: readonly Field[], spoiled: readonly Field[] = []): unknown {
  const [left, changed] = [namesByHolder(fields), namesByHolder(spoiled)];
  const copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(copy);
    if (!isTable(value)) return value;
    const kept = Object.entries(value).filter(([name]) => !left.get(value)?.has(name));
    const plain = Object.fromEntries(kept.map(([name, member]) => [name, copy(member)]));
    for (const name of changed.get(value) ?? []) plain[name] = otherKindThan(value[name]);
    return classOf(value) === Object ? plain : Object.setPrototypeOf(plain, Object.getPrototypeOf(value) as object);
  };
  return copy(data);
}

function namesByHolder(fields: readonly Field[]): Map<Field['holder'], Set<string>> {
  const names = new Map<Field['holder'], Set<string>>();
  for (const { holder, name } of fields) names.set(holder, (names.get(holder) ?? new Set()).add(name));
  return names;
}

function otherKindThan(value: unknown): unknown {
  return isObject(value) ? 0.5 : [{}];
}

/** Whether `trial` equals the two runs on the whole payload, wherever those equal each other. */
function agrees(trial: unknown, before: unknown, after: unknown): boolean {
  if (isEqual(before, after)) return isEqual(before, trial);
  if (typeof trial !== typeof before) return false;
  if (!isObject(trial) || !isObject(before) || !isObject(after)) return true;
  const names = new Set([trial, before].flatMap((each) => Object.keys(each)));
  return [...names].every((name) =>
    agrees(Reflect.get(trial, name), Reflect.get(before, name), Reflect.get(after, name)),
  );
}

/** A transform may return an instance with private fields, which only its getters and its JSON show. */
function isEqual(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return Object.is(a, b) || (typeof a === 'function' && typeof b === 'function');
  const [ours, theirs] = [Object.entries(a), Object.entries(b)];
  if (classOf(a) !== classOf(b) || ours.length !== theirs.length) return false;
  if (ours.length === 0) return isDeepStrictEqual(a, b) && revealed(a) === revealed(b);
  return ours.every(([name, member]) => Object.hasOwn(b, name) && isEqual(member, Reflect.get(b, name)));
}

function revealed(value: object): string {
  const { toJSON } = value as { toJSON?: () => unknown };
  return inspect([value, toJSON?.call(value)], { showHidden: true, getters: true, depth: 10, maxStringLength: null });
}

function tooManySuspects(): ConversionError {
  return new ConversionError(
    `The type does not list its fields, and over ${MAX_GROUPS} would have to be tried to find those that it reads. Use a ` +
      'schema that gives a JSON Schema, or send the payload as it is with convertAndSend().',
  );
}
