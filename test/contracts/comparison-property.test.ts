import * as rules from 'class-validator';
import fc from 'fast-check';
import { defineMessage } from 'leveret';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { changesBetween } from './support.js';

// A type is built from a tape of small numbers, so a tape with one number changed gives a type that is nearly the same.
// Its values come from a second tape, with no look at its JSON Schema. Only the real validators say what is valid.
const SCALARS = [null, true, false, -1, 0, 0.5, 1, 2, 3, 4, 6, '', 'a', 'b', 'ab', 'abc', '1'];

// The default container searches a list of every rule that was ever made.
rules.useContainer({ get: (Rule) => new Rule() });

function reader(tape: number[]) {
  let at = 0;
  const next = (count: number) => tape[at++ % tape.length]! % count;
  return { next, pick: <T>(options: readonly T[]) => options[next(options.length)]! };
}

function zodType(tape: number[]) {
  const { next, pick } = reader(tape);
  const scalar = ({ pick }) => pick(SCALARS);
  const build = (depth: number) => {
    const [kind, a, b] = [next(depth > 1 ? 5 : 12), next(4), next(4)];
    const leaf = (type) => ({ type, value: scalar });
    if (kind === 0)
      return leaf(
        [z.number(), z.int(), z.number().multipleOf(2), z.number().lt(3)][a]![['min', 'gt', 'max', 'lt'][b]!](next(3)),
      );
    if (kind === 1)
      return leaf([z.string(), z.string().min(b), z.string().max(b), z.string().regex([/^a/, /b$/][b % 2]!)][a]);
    if (kind === 2) return leaf(z.literal([SCALARS[a * 4 + b]!, pick(SCALARS)] as never));
    if (kind === 3) return leaf([z.boolean(), z.null(), z.unknown(), z.enum(['a', 'b'])][a]);
    if (kind === 4)
      return leaf([z.string().refine((it) => it.length > b), z.coerce.number(), z.string().catch(''), z.number()][a]);
    const [first, second] = [build(depth + 1), build(depth + 1)];
    const either = (from) => from.pick([first, second]).value(from);
    const list = (from) => Array.from({ length: from.next(4) }, () => either(from));
    if (kind === 5) return { type: z.array(first.type)[a % 2 ? 'min' : 'max'](b), value: list };
    if (kind === 6)
      return {
        type: [
          z.tuple([first.type]),
          z.tuple([first.type, second.type]),
          z.tuple([first.type], second.type),
          z.array(first.type),
        ][a],
        value: list,
      };
    if (kind === 7)
      return {
        type: [first.type.nullable(), z.union([first.type, second.type]), z.xor([first.type, second.type]), first.type][
          a
        ],
        value: either,
      };
    const fields = (from) => ({
      ...(from.next(4) > 0 && { a: first.value(from) }),
      ...(from.next(4) > 0 && { b: second.value(from) }),
    });
    if (kind === 8)
      return {
        type: z.record([z.string(), z.string().max(b), z.enum(['a', 'b']), z.enum(['a'])][a]!, first.type),
        value: fields,
      };
    const shape = { a: a % 2 ? first.type.optional() : first.type, b: b % 2 ? second.type.optional() : second.type };
    if (kind === 9) return { type: z.intersection(z.object({ a: shape.a }), z.object({ b: shape.b })), value: fields };
    return {
      type: [
        z.object(shape),
        z.strictObject(shape),
        z.looseObject(shape),
        z.object({ a: shape.a }).catchall(second.type),
      ][next(4)],
      value: fields,
    };
  };
  const { type, value } = build(0);
  return { type, value, isValid: (payload) => type.safeParse(payload).success };
}

function classType(tape: number[]) {
  const { next, pick } = reader(tape);
  class Payload {}
  for (const name of ['a', 'b']) {
    for (let count = 0; count < 2; count++) {
      const [n, options] = [next(4), { each: next(6) === 0 }];
      const rule = pick([
        ...[rules.IsString, rules.IsInt, rules.IsBoolean, rules.IsPositive, rules.IsNotEmpty, rules.IsDefined].map(
          (each) => each(options),
        ),
        ...[rules.Min, rules.Max, rules.MinLength, rules.MaxLength, rules.NotEquals].map((each) => each(n, options)),
        rules.IsIn(SCALARS.slice(n * 3, n * 3 + 6), options),
        rules.IsOptional(),
        rules.IsArray(),
        rules.ArrayMaxSize(n),
        rules.IsAlpha(),
      ]);
      rule(Payload.prototype, name);
      if (options.each) rules.IsArray()(Payload.prototype, name);
    }
  }
  const member = (from) =>
    [undefined, Array.from({ length: from.next(3) }, () => from.pick(SCALARS))][from.next(6)] ??
    from.pick([undefined, ...SCALARS]);
  const isValid = (payload) => rules.validateSync(Object.assign(new Payload(), payload)).length === 0;
  return { type: Payload, value: (from) => ({ a: member(from), b: member(from) }), isValid };
}

// These add a rule that no JSON Schema shows. It refuses some values, so that not always the first sample is the example.
const isLucky = (value: unknown, salt: number) => (JSON.stringify(value).length + salt) % 3 > 0;

function refined({ type: plain }, salt: number) {
  const type = plain.refine((value) => isLucky(value, salt));
  return { type, isValid: (payload) => type.safeParse(payload).success };
}

function withValidator(made, salt: number) {
  const validate = (_, { object }) => isLucky([object.a, object.b], salt);
  rules.ValidateBy({ name: 'isLucky', validator: { validate } })(made.type.prototype, 'a');
  return made;
}

const tapes = fc.array(fc.nat(719), { minLength: 24, maxLength: 24 });
const consumerOf = ({ type }) => ({
  listen: [{ queue: 'q', message: defineMessage({ exchange: '', key: 'q', type }) }],
});

test.for([
  ['zod', zodType],
  ['class-validator', classType],
] as const)(
  'with %s, what is called safe is safe, and each example is true',
  { timeout: 300_000 },
  async ([, typeOf]) => {
    const seed = Number(process.env.SEED ?? 16);
    const valueTapes = fc.sample(tapes, { seed, numRuns: 300 });
    const seen = { broken: 0, widened: 0, payloads: 0, examples: 0 };
    const property = fc.asyncProperty(tapes, fc.nat(11), fc.nat(719), async (tape, index, changed) => {
      // Each validation walks every class that class-validator has ever seen.
      rules.getMetadataStorage()['validationMetadatas'].clear();
      const [before, after] = [typeOf(tape), typeOf(tape.with(index, changed))];
      expect((await changesBetween(consumerOf(before), consumerOf(before))).problems).toEqual([]);
      const withCode = typeOf === zodType ? refined(after, changed) : withValidator(typeOf(tape), changed);
      for (const problem of (await changesBetween(consumerOf(before), consumerOf(withCode))).problems) {
        const [, example] = /the message (.*) was valid/.exec(problem) ?? [];
        if (!example || example.endsWith('…')) continue;
        expect(
          [before, withCode].map(({ isValid }) => isValid(JSON.parse(example))),
          problem,
        ).toEqual([true, false]);
        seen.examples++;
      }
      const { problems, notes } = await changesBetween(consumerOf(before), consumerOf(after));
      if (problems.length > 0) seen.broken++;
      if (problems.length + notes.length > 0) return;

      const all = valueTapes.map((each) => JSON.parse(JSON.stringify(before.value(reader(each)))));
      const sendable = all.filter(before.isValid);
      expect(sendable.filter((payload) => !after.isValid(payload)).slice(0, 1)).toEqual([]);
      seen.payloads += sendable.length;
      if (all.filter(after.isValid).length > sendable.length) seen.widened++;
    });
    await fc.assert(property, { seed, numRuns: Number(process.env.RUNS ?? 1500) });

    // Calling everything unsafe would pass too.
    expect(Math.min(seen.broken, seen.widened, seen.examples, seen.payloads / 100)).toBeGreaterThan(20);
  },
);
