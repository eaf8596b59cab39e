import fc from 'fast-check';
import { expect } from 'vitest';
import { Policies, UnknownPatternError } from '../../packages/operations/dist/policies/effective-policy.js';
import { matcherOf } from '../../packages/operations/dist/policies/pcre.js';
import { testOnOwnBroker } from '../support/own-broker.js';
import { isAtLeast } from '../support/version.js';

const test = testOnOwnBroker();

const NAMES = ['a', 'a.dlq', 'A.b', 'ab-1', 'b]', 'a b', 'z{2}', 'é.dlq', 'Az_9', '12'];
const TYPES = ['classic', 'quorum', 'stream'];

// prettier-ignore
const atom = fc.constantFrom(
  'a', 'b', 'A', 'z', 'é', '.', '\\.', '\\d', '\\w', '\\W', '\\s', 'dlq', '-', ']', '[ab]', '[^a]', '[]a]', '[^]a]', '[a-z]',
  '[[:alpha:]]', '[[:digit:][:upper:]]', '[^[:punct:]]', '[[:space:]]', '[\\]\\-]', '(a|b)', '(?:dlq|1)', '(?P<n>a)', '\\Q.d\\E',
  '\\x61', '\\h', '{', '(?>a)',
);
const piece = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(atom, fc.constantFrom('', '', '', '', '*', '+', '?', '{2}', '{1,}', '*?', '++'))
      .map((each) => each.join('')),
  },
  fc.constantFrom('|', '\\b', '(?!a)', '(?<!\\.dlq)', '(?=.*b)'),
);
const pattern = fc.oneof(fc.constantFrom('.*', '', '^a'), {
  weight: 4,
  arbitrary: fc
    .tuple(
      fc.constantFrom('', '', '^', '\\A', '(?i)'),
      fc.array(piece, { minLength: 1, maxLength: 3 }),
      fc.constantFrom('', '', '$', '\\z', '\\Z'),
    )
    .map((parts) => parts.flat().join('')),
});
const number = fc.integer({ min: 1, max: 9 }).map((n) => n * 1e9);
const SHARED = {
  'message-ttl': number,
  expires: number,
  'max-length': number,
  'max-length-bytes': number,
  'delivery-limit': number,
};
const OWN = {
  overflow: fc.constantFrom('drop-head', 'reject-publish'),
  'dead-letter-exchange': fc.constant('x'),
  'dead-letter-strategy': fc.constant('at-most-once'),
  'queue-mode': fc.constant('lazy'),
  'queue-version': fc.constant(2),
  'queue-leader-locator': fc.constant('balanced'),
  'max-age': fc.constant('1Y'),
  'initial-cluster-size': fc.constant(1),
  'max-in-memory-length': number,
  'alternate-exchange': fc.constant('x'),
};
const definitionOf = (keys: Record<string, fc.Arbitrary<unknown>>) =>
  fc
    .subarray(Object.keys(keys), { minLength: 1, maxLength: 2 })
    .chain((picked) => fc.record(Object.fromEntries(picked.map((key) => [key, keys[key]!]))));

/** The effective definition of each queue. The management API has it only as a statistic. */
async function choicesOf(broker, vhost: string) {
  const entry =
    '{element(4, amqqueue:get_name(Q)), case rabbit_policy:effective_definition(Q) of undefined -> #{}; D -> maps:from_list(D) end}';
  const all = `maps:from_list([${entry} || Q <- rabbit_amqqueue:list(<<"${vhost}">>)])`;
  const printed = await broker.ctl(
    'eval',
    `binary_to_list(base64:encode(iolist_to_binary(rabbit_json:encode(${all})))).`,
  );
  return JSON.parse(Buffer.from(JSON.parse(printed), 'base64').toString());
}

test('Leveret picks the policy that the broker picks, for random policies and queues', async ({
  broker,
  vhost,
  peer,
}) => {
  const byType = isAtLeast('3.12', broker) ? ['classic_queues', 'quorum_queues', 'streams'] : [];
  const policiesOf = (keys, kinds: string[], maxLength: number) =>
    fc.array(
      fc.record({
        pattern,
        'apply-to': fc.constantFrom(...kinds, ...byType),
        priority: fc.integer({ min: -2, max: 6 }),
        definition: definitionOf(keys),
      }),
      { maxLength, size: 'max' },
    );
  // The type is not part of a name, so that the same patterns reach all of them.
  const queues = NAMES.flatMap((name, index) =>
    [name, `${name}1`].map((each, more) => ({ name: each, type: TYPES[(index + more) % 3]! })),
  );
  for (const { name, type } of queues) await peer.channel.assertQueue(name, { arguments: { 'x-queue-type': type } });
  const tally = { applied: 0, unknown: 0, all: 0 };

  await fc.assert(
    fc.asyncProperty(
      policiesOf({ ...SHARED, ...OWN }, ['all', 'queues', 'queues', 'exchanges'], 6),
      policiesOf(SHARED, ['queues'], 2),
      async (...sorts) => {
        const lists: object[][] = [];
        for (const [index, sort] of ['policies', 'operator-policies'].entries()) {
          const path = `${sort}/${vhost.name}`;
          for (const { name } of await vhost.api('GET', path)) await vhost.api('DELETE', `${path}/${name}`);
          // The broker refuses a pattern that is no regular expression.
          for (const [n, policy] of sorts[index]!.entries())
            await vhost.api('PUT', `${path}/p${n}`, policy).catch((error) => expect(error.message).toContain(': 400'));
          lists.push(await vhost.api('GET', path));
        }
        const policies = new Policies(lists[0], lists[1], broker.version);
        const chosen = await choicesOf(broker, vhost.name);
        for (const { name, type } of queues) {
          tally.all++;
          try {
            const outcomes = policies
              .outcomes(type, name)
              .map((settings) => Object.fromEntries([...settings].map(([key, { value }]) => [key, value])));
            expect(outcomes, `${type} queue ${name}`).toContainEqual(chosen[name]);
            if (outcomes.length === 1 && Object.keys(outcomes[0]!).length > 0) tally.applied++;
          } catch (error) {
            if (!(error instanceof UnknownPatternError)) throw error;
            tally.unknown++;
          }
        }
      },
    ),
    { numRuns: Number(process.env.POLICY_RUNS ?? 25), endOnFailure: true },
  );

  expect(tally.applied).toBeGreaterThan(tally.all / 20);
  expect(tally.unknown).toBeLessThan(tally.all / 2);
});

test.for([
  ['^[[:alpha:]]+$', 'abc', true],
  ['^[[:alpha:]]+$', ':]', false],
  ['\\Aa\\z', 'a', true],
  ['a$', 'a\n', true],
  ['^.$', 'é', false],
  ['^..$', 'é', true],
  ['(?i)^DLQ', 'dlq', true],
  ['^[]a]$', ']', true],
  ['^\\w+$', 'é', undefined],
  ['a++', 'a', undefined],
  ['(?x) a', 'a', undefined],
  ['\\pL', 'a', undefined],
  ['(a)\\1', 'aa', undefined],
  ['^(a+)+$', `${'a'.repeat(200)}!`, undefined],
] as const)('the pattern %s on %j gives %s', ([source, name, expected]) => {
  expect(matcherOf(source)(name)).toBe(expected);
});
