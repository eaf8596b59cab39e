// The outbox on a private broker and private databases. It fails if a target is missed.
import { parseArgs } from 'node:util';
import { compare, compareWithTenTimes } from './comparison.js';
import { inboxComparison } from './inbox.js';
import { blockedComparison, relayComparisons } from './relaying.js';
import { benchScheduling } from './scheduling.js';
import { broker, type DatabaseName, DATABASES, mysql, postgres, rabbit } from './stage.js';
import { benchWaking, benchWriters } from './waking.js';

const PARTS = ['waking', 'writers', 'relaying', 'inbox', 'blocked', 'schedules'] as const;
const NAMES = Object.keys(DATABASES) as DatabaseName[];

try {
  const { values } = parseArgs({
    options: {
      messages: { type: 'string', default: '20000' },
      rounds: { type: 'string' },
      only: { type: 'string', default: PARTS.join() },
      databases: { type: 'string', default: NAMES.join() },
      quick: { type: 'boolean' },
      scaling: { type: 'boolean' },
    },
  });
  const isHeadlineOnly = values.quick || values.scaling;
  const [count, rounds] = [Number(values.messages), Number(values.rounds ?? (isHeadlineOnly ? 1 : 3))];
  if (![count, rounds].every((n) => Number.isInteger(n) && n > 0)) throw new Error('Expected whole numbers from 1 up.');
  if (values.scaling && !globalThis.gc)
    throw new Error('--scaling measures live memory. Run it with node --expose-gc.');
  const [parts, names] = [someOf(PARTS, values.only), someOf(NAMES, values.databases)];
  const comparisons = [
    ...(parts.includes('relaying') ? NAMES.flatMap(relayComparisons) : []),
    ...(parts.includes('inbox') ? [inboxComparison] : []),
  ].filter(({ database, isHeadline }) => names.includes(database) && (isHeadline || !isHeadlineOnly));
  const databasesFor = (part: (typeof PARTS)[number]) => (parts.includes(part) && !isHeadlineOnly ? names : []);

  await rabbit.start();
  console.log(`RabbitMQ ${broker.version}, Node ${process.version}, ${count} messages, median of ${rounds} rounds`);
  // These two come first: after a load, the database's own clean-up would be measured with them.
  for (const name of databasesFor('waking')) await benchWaking(name);
  if (databasesFor('writers').includes('PostgreSQL')) await benchWriters(rounds);
  for (const comparison of comparisons)
    await (values.scaling ? compareWithTenTimes : compare)(comparison, count, rounds);
  // One round, since it takes long to add and block the rows.
  for (const name of databasesFor('blocked')) await compare(blockedComparison(name), count, 1);
  for (const name of databasesFor('schedules')) await benchScheduling(name);
} finally {
  await rabbit.stop();
  await Promise.all([broker.stop(), postgres.stop(), mysql.stop()]);
}

function someOf<Name extends string>(known: readonly Name[], list: string): Name[] {
  const given = list.split(',') as Name[];
  if (given.every((each) => known.includes(each))) return given;
  throw new Error(`Expected some of ${known.join()}, and got ${list}.`);
}
