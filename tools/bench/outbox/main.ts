// The outbox on a private broker and private databases. It fails if a limit is missed.
import { parseArgs } from 'node:util';
import { benchRelaying } from './relaying.js';
import { benchScheduling } from './scheduling.js';
import { broker, DATABASES, mysql, postgres, rabbit } from './stage.js';
import { benchWaking, benchWriters } from './waking.js';

const PARTS = ['waking', 'writers', 'relaying', 'schedules'];

try {
  const { values } = parseArgs({
    options: {
      messages: { type: 'string', default: '20000' },
      rounds: { type: 'string', default: '3' },
      only: { type: 'string', default: PARTS.join() },
      databases: { type: 'string', default: Object.keys(DATABASES).join() },
    },
  });
  const [count, rounds] = [Number(values.messages), Number(values.rounds)];
  if (![count, rounds].every((n) => Number.isInteger(n) && n > 0)) throw new Error('Expected whole numbers from 1 up.');
  const [parts, names] = [someOf(PARTS, values.only), someOf(Object.keys(DATABASES), values.databases)];

  await rabbit.start();
  console.log(`RabbitMQ ${broker.version}, Node ${process.version}, ${count} messages, median of ${rounds} rounds`);
  for (const name of names) {
    const open = DATABASES[name]!;
    console.log(name);
    // These two come first: after a load, the database's own clean-up would be measured with them.
    if (parts.includes('waking')) await benchWaking(open);
    if (parts.includes('writers') && name === 'PostgreSQL') await benchWriters(rounds);
    if (parts.includes('relaying')) await benchRelaying(open, count, rounds);
    if (parts.includes('schedules')) await benchScheduling(open);
  }
} finally {
  await rabbit.stop();
  await Promise.all([broker.stop(), postgres.stop(), mysql.stop()]);
}

function someOf(known: string[], list: string) {
  const given = list.split(',');
  if (given.every((each) => known.includes(each))) return given;
  throw new Error(`Expected some of ${known.join()}, and got ${list}.`);
}
