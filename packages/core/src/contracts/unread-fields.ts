import type { StandardSchemaV1 } from '@standard-schema/spec';
import { classOf, isObject } from '../conversion/classes';
import { ConversionError } from '../support/errors';
import { type MaybePromise, observe } from '../support/maybe-async';
import { isTable } from '../support/schema';
import type { Listing } from './listing';
import { agrees, isEqual, tracesIn } from './traces';

/** Each trial reads the whole payload again. */
const MAX_TRIALS = 1000;
/** A group of fields that leave no traces of their own is split into this many. */
const PARTS = 16;
/** Up to this many fields take fewer trials one by one than by their traces. */
const FEW = 4;
/** The fields of a wider object are tried together, as the items of an array are. */
const WIDE_OBJECT = 100;

type Result = StandardSchemaV1.Result<unknown>;
/** It yields what may have to be awaited. */
type Steps<T> = Generator<unknown, T, unknown>;
/** Gives a field another value, or `undefined` to leave it out. */
type Change = (value: unknown) => unknown;

/** Runs the type on some data. */
export interface Reader {
  /** Gives the output, or throws. */
  read(data: unknown): MaybePromise<unknown>;
  /** Gives the output or all the issues, and may also throw. */
  attempt(data: unknown): MaybePromise<Result>;
}

interface Field {
  readonly holder: Record<string, unknown>;
  readonly name: string;
}

/** A field that the type does not list. */
interface Suspect extends Field {
  /** For its value. Nothing if the value has been searched already. */
  readonly listing: Listing | undefined;
  /** The same for all the items of an array, which are tried together. */
  readonly path: string;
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
  readonly #reader: Reader;
  readonly #unread: Field[] = [];
  /** By path, the suspects that the output does not show. */
  #hidden = new Map<string, Suspect[]>();
  /** By path, the suspects whose value stands at the same place in the output. */
  readonly #shown = new Map<string, Suspect[]>();
  #trials = 0;

  /** `output` is what the type gave for the whole data. */
  constructor(data: unknown, output: unknown, reader: Reader) {
    this.#data = data;
    this.#output = output;
    this.#reader = reader;
  }

  /** Returns a copy of the data without them, or the data itself if there are none. */
  *remove(listing: Listing): Steps<unknown> {
    this.#sort(this.#data, listing, this.#output, '');
    while (this.#hidden.size > 0) {
      const groups = this.#hidden;
      this.#hidden = new Map();
      const all = [...groups.values()].flat();
      if (yield* this.#tryWithout(all)) continue;
      // This settles most fields. Those of a union's member share one issue, so they need the trials of their own group.
      const traced = yield* this.#traceable(groups.size > 1 ? all : [], otherKindThan);
      for (const [path, group] of groups) {
        const read = group.filter((each) => traced.has(each));
        if (read.length < group.length) this.#spend(1);
        if (read.length === 0 && groups.size > 1 && (yield* this.#tryWithout(group))) continue;
        // A field is read, and is not at its place in the output. If the items have moved, another may be there by chance.
        const open = [...group.filter((each) => !traced.has(each)), ...(this.#shown.get(path) ?? [])];
        this.#shown.delete(path);
        const isSettled = read.length > 0 && (yield* this.#tryWithout(open));
        for (const { holder, name, listing: ofValue } of isSettled ? read : read.concat(yield* this.#readAmong(open)))
          if (ofValue) this.#sort(holder[name], ofValue, undefined, path);
      }
    }
    return this.#unread.length === 0 ? this.#data : without(this.#data, this.#unread);
  }

  /** Notes the fields that are surely unread, and the suspects. `output` is what stands at the same place in the output. */
  #sort(data: unknown, listing: Listing, output: unknown, parent: string): void {
    const results = (isObject(output) ? output : {}) as Record<string, unknown>;
    if (Array.isArray(data))
      data.forEach((item, index) => this.#sort(item, listing.item(index), results[index], `${parent}[]`));
    if (!isTable(data)) return;
    const names = Object.keys(data);
    const own = listing.narrowedTo(data);
    for (const name of names) {
      const { isRead, value } = own.field(name);
      const path = `${parent}.${names.length > WIDE_OBJECT ? '*' : name}`;
      if (!isRead) this.#unread.push({ holder: data, name });
      else if (isRead === true || showsIn(results[name], data[name])) {
        if (isRead !== true) add(this.#shown, { holder: data, name, listing: undefined, path });
        this.#sort(data[name], value, results[name], path);
      } else add(this.#hidden, { holder: data, name, listing: value, path });
    }
  }

  /** For a group in which some field is read. Returns the fields that are, and notes the others as unread. */
  *#readAmong(group: readonly Suspect[]): Steps<Suspect[]> {
    const read: Suspect[][] = [];
    let open = group;
    for (const change of [otherKindThan, anotherOfItsKind, () => undefined]) {
      const traced = yield* this.#traceable(open, change);
      if (traced.size === 0) continue;
      read.push([...traced]);
      open = open.filter((each) => !traced.has(each));
      if (yield* this.#tryWithout(open)) return read.flat();
    }
    // Breadth first, so that a group which needs too many trials is refused before they are run.
    const mixed = [open];
    for (const fields of mixed) {
      if (fields.length === 1) {
        read.push([...fields]);
        continue;
      }
      const size = Math.ceil(fields.length / PARTS);
      for (let start = 0; start < fields.length; start += size) {
        const part = fields.slice(start, start + size);
        if (yield* this.#tryWithout(part)) continue;
        mixed.push(part);
        if (part.length > 1) this.#spend(Math.min(part.length, PARTS));
      }
    }
    return read.flat();
  }

  /**
   * Finds read fields among n with 2 log n trials. For each bit of a field's index, one trial changes the fields that have
   * the bit, and another changes the rest. A trace that appears in exactly the trials that change a field is that field's
   * doing. A trace that several fields cause appears in both trials of some bit, and proves nothing.
   */
  *#traceable(fields: readonly Suspect[], change: Change): Steps<Set<Suspect>> {
    if (fields.length <= FEW) return new Set();
    let indexByTrace: Map<string, number> | undefined;
    // No field has the last bit. It rules out a trace that appears only while some field's issue does not hide it.
    for (let bit = 1; bit < 2 * fields.length && indexByTrace?.size !== 0; bit *= 2) {
      this.#spend(2);
      const [set, unset] = [
        yield* this.#tracesOf(
          fields.filter((_, index) => index & bit),
          change,
        ),
        yield* this.#tracesOf(
          fields.filter((_, index) => !(index & bit)),
          change,
        ),
      ];
      indexByTrace ??= new Map([...set, ...unset].map((trace) => [trace, 0]));
      for (const [trace, index] of indexByTrace)
        if (set.has(trace) === unset.has(trace)) indexByTrace.delete(trace);
        else if (set.has(trace)) indexByTrace.set(trace, index + bit);
    }
    return new Set([...indexByTrace!.values()].flatMap((index) => fields[index] ?? []));
  }

  *#tracesOf(fields: readonly Field[], change: Change): Steps<Set<string>> {
    return tracesIn(yield* this.#attempt(without(this.#data, this.#unread, fields, change)), this.#output);
  }

  /**
   * Notes these fields as unread if they make no difference. Their absence alone would not show it: a default may be equal
   * today, and the difference may be in a part of the output that changes by itself.
   */
  *#tryWithout(fields: readonly Field[]): Steps<boolean> {
    if (fields.length === 0) return true;
    if (!(yield* this.#isSameFor(without(this.#data, [...this.#unread, ...fields])))) return false;
    if (!(yield* this.#isSameFor(without(this.#data, this.#unread, fields)))) return false;
    for (const field of fields) this.#unread.push(field);
    return true;
  }

  *#isSameFor(data: unknown): Steps<boolean> {
    const trial = yield* this.#attempt(data);
    if (!trial.issues && isEqual(this.#output, trial.value)) return true;
    // A second run on the whole shows what changes by itself, such as a generated id. It also throws if a rule is down.
    const control = yield this.#reader.read(without(this.#data, []));
    return !trial.issues && agrees(trial.value, this.#output, control);
  }

  *#attempt(data: unknown): Steps<Result> {
    return (yield observe(
      () => this.#reader.attempt(data),
      (outcome) => (outcome.failed ? { issues: [] } : outcome.value),
    )) as Result;
  }

  #spend(trials: number): void {
    if ((this.#trials += trials) <= MAX_TRIALS) return;
    throw new ConversionError(
      `The type does not list its fields, and finding those that it reads would take over ${MAX_TRIALS} trials. Use a ` +
        'schema that gives a JSON Schema, or send the payload as it is with convertAndSend().',
    );
  }
}

function add(groups: Map<string, Suspect[]>, suspect: Suspect): void {
  (groups.get(suspect.path) ?? groups.set(suspect.path, []).get(suspect.path)!).push(suspect);
}

/** Whether the output has this value. Of an object one field is enough, since the others become suspects in turn. */
function showsIn(result: unknown, value: unknown): boolean {
  if (!isObject(value) || !isObject(result) || value === result) return value === result;
  const isShown = ([key, member]: [string, unknown]) => showsIn(Reflect.get(result, key), member);
  const members = Object.entries(value);
  return Array.isArray(value) || members.length === 0 ? members.every(isShown) : members.some(isShown);
}

/** A copy, in which the `changed` fields have another value. */
function without(
  data: unknown,
  fields: readonly Field[],
  changed: readonly Field[] = [],
  change: Change = otherKindThan,
): unknown {
  const [left, toChange] = [namesByHolder(fields), namesByHolder(changed)];
  const copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(copy);
    if (!isTable(value)) return value;
    const kept = Object.entries(value).filter(([name]) => !left.get(value)?.has(name));
    const plain = Object.fromEntries(kept.map(([name, member]) => [name, copy(member)]));
    for (const name of toChange.get(value) ?? [])
      if ((plain[name] = change(value[name])) === undefined) delete plain[name];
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

/** For a transform that would throw on another kind, and so leave no trace. */
function anotherOfItsKind(value: unknown): unknown {
  if (typeof value === 'string') return `1${value}`;
  if (typeof value === 'number') return value + 1;
  if (typeof value === 'boolean') return !value;
  return Array.isArray(value) ? [] : value;
}
