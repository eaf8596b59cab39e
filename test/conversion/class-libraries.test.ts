// Holds the subclassed executors to the results of the public API, so that a change in either library shows here.
import 'reflect-metadata';
import { Exclude, Expose, instanceToPlain, plainToInstance, Transform, Type } from 'class-transformer';
import { IsInt, validate, ValidateNested } from 'class-validator';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hasTransformRules, toInstance, toPlain } from '../../packages/core/src/conversion/transformer-internals';
import { findBrokenRules } from '../../packages/core/src/conversion/validator-internals';

class Pet {
  @IsInt() age!: number;
}
class Cat extends Pet {}

class Owner {
  @Expose({ name: 'full_name' }) name!: string;
  @Exclude() secret?: string;
  @Transform(({ value }) => value + 1) visits!: number;
  @Type(() => Date) since!: Date;
  @ValidateNested() @Type(() => Pet) byName!: Map<string, Pet>;
  @Type(() => String) tags!: Set<string>;
  @ValidateNested()
  @Type(() => Pet, { discriminator: { property: 'kind', subTypes: [{ name: 'cat', value: Cat }] } })
  pets!: Pet[];
}

const manyKeys = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`k${n}`, value]));

const plain = (unknownKeys) => ({
  ...manyKeys(unknownKeys, { a: [1] }),
  full_name: 'a',
  secret: 'b',
  visits: 1,
  since: '2020-01-01T00:00:00.000Z',
  byName: { tom: { age: 'old' } },
  tags: ['x'],
  pets: [{ kind: 'cat', age: 0.5 }],
});

test.each([0, 200])('transforms as class-transformer does, with %i unknown keys', (count) => {
  const instance = toInstance(Owner, plain(count));
  expect(instance).toStrictEqual(plainToInstance(Owner, plain(count)));
  expect(toPlain(instance)).toEqual(instanceToPlain(instance));
});

test('finds what class-validator finds', async () => {
  const owner = toInstance(Owner, plain(0));
  const expected = await validate(owner, { validationError: { target: false, value: false } });
  expect(expected).toHaveLength(2);
  expect(findBrokenRules(owner)).toEqual(expected);
});

test.each([Exclude(), Expose(), Type(() => Date), Transform(() => 1)])('sees decorator %#, also inherited', (mark) => {
  class Base {}
  class Derived extends Base {}
  mark(Base.prototype, 'field');
  expect([hasTransformRules(Derived), hasTransformRules(Pet)]).toEqual([true, false]);
});

test("keeps wide objects from class-transformer's quadratic search for duplicate keys", () => {
  const wide = manyKeys(1000, 1);
  const owner = { ...wide, unknown: wide, pets: [wide], byName: manyKeys(1000, {}) };
  const indexOf = vi.spyOn(Array.prototype, 'indexOf');
  onTestFinished(() => indexOf.mockRestore());
  const longestSearch = (run) => {
    indexOf.mockClear();
    run();
    return Math.max(...indexOf.mock.contexts.map((keys) => (keys as string[]).length));
  };
  expect(longestSearch(() => plainToInstance(Pet, wide))).toBe(1000);
  expect(longestSearch(() => toInstance(Owner, owner))).toBeLessThan(100);
});

test('does not let data choose the size of a Buffer', () => {
  class Upload {
    @Type(() => Buffer) data: unknown;
  }
  expect(toInstance(Upload, { data: { length: 1000 } })).toEqual({ data: { length: 1000 } });
  expect(toInstance(Upload, { data: Buffer.of(1).toJSON() })).toEqual({ data: Buffer.of(1) });
});

test('a long list is checked only until enough is found wrong, and its good items leave nothing behind', () => {
  class Shelter {
    @ValidateNested() pets!: Pet[];
  }
  const shelter = (ages) =>
    Object.assign(new Shelter(), { pets: ages.map((age) => Object.assign(new Pet(), { age })) });
  const itemsOf = (ages) => findBrokenRules(shelter(ages))[0].children.map(({ property }) => property);

  expect(itemsOf(Array(5000).fill('old'))).toHaveLength(100);
  expect(itemsOf([...Array(5000).fill(1), 'old'])).toEqual(['5000']);
});
