import { type LogEntry, RabbitApplication } from 'leveret';
import { ledgerWriter } from '../chaos/ledger.js';
import { supervise } from '../chaos/supervised.js';
import { openEffects } from './effects.js';
import { outOfOrder, transactional } from './handlers.js';
import { MARKER, placeOf, READER, type Settings, type Status, STREAM } from './workload.js';

const ROLES: Partial<Record<LogEntry['event'], Status['role']>> = {
  'stream.reading': 'reading',
  'stream.standby': 'standby',
  'listener.interrupted': 'away',
};

const tell = (role: Status['role']) => process.send!({ role, since: Date.now() } satisfies Status);

function log({ level, event, message }: LogEntry) {
  if (level !== 'debug') console.log(`${new Date().toISOString()} ${message}`);
  if (ROLES[event]) tell(ROLES[event]);
}

await supervise(async ({ urls, folder, topology, ackFirst, databaseUrl, withoutGuard }: Settings) => {
  const record = ledgerWriter(folder);
  const effects = databaseUrl === undefined ? undefined : openEffects(databaseUrl, { withoutGuard });
  const handle = effects ? transactional(effects) : outOfOrder(ackFirst);
  const rabbit = new RabbitApplication({ url: urls, ...topology, log, startTimeout: '5m' });
  rabbit.on('disconnected', ({ connection }) => connection === 'consuming' && tell('away'));
  const options = {
    queue: STREAM,
    type: Object,
    stream: { reader: READER, lastOffset: effects && (() => effects.lastOffset()) },
    concurrency: effects ? 1 : 10,
    retry: { attempts: 3, delays: [effects ? 1 : 20] },
  };
  await rabbit.listen(options, async (payload, delivery) => {
    const { id } = payload as { id: number };
    if (id === MARKER) return;
    await handle(id, delivery, () => {
      record('offset', placeOf(delivery.offset!, id));
      record('handled', id);
    });
  });
  await rabbit.start();
  return async () => {
    await rabbit.stop();
    await effects?.close();
  };
});
