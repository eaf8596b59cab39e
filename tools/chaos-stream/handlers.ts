import { setTimeout as sleep } from 'node:timers/promises';
import type { Delivery } from 'leveret';
import { failsAlways, failsOnce } from '../chaos/workload.js';
import type { Effects } from './effects.js';
import { isSlow } from './workload.js';

/** `done` enters the message in the ledger. */
export type Handler = (id: number, delivery: Delivery, done: () => void) => Promise<void>;

/** Milliseconds. The position is saved twice in this time, so one that passed an unfinished message would show. */
const SLOW_WORK = 1000;
/** With a concurrency of 1, all others wait for it. */
const SLOW_TRANSACTION = 60;
/** Longer than a standby needs to take over. */
const STALL = 1500;

const failure = (id: number) => new Error(`Job ${id} fails on purpose`);

export function outOfOrder(ackFirst: boolean | undefined): Handler {
  return async (id, delivery, done) => {
    if (failsAlways(id) || (failsOnce(id) && delivery.attempt === 1)) throw failure(id);
    if (ackFirst) delivery.ack();
    await sleep(isSlow(id) ? SLOW_WORK : 1 + (id % 2));
    done();
  };
}

export function transactional(effects: Effects): Handler {
  return async (id, { offset, attempt, signal }, done) => {
    const fails = failsOnce(id) && attempt === 1;
    if (fails && id % 200 < 100) throw failure(id);
    if (isSlow(id)) await sleep(SLOW_TRANSACTION);
    // A reader that has lost its place commits late, so that two readers overlap.
    if (signal.aborted) await sleep(STALL);
    // Before the commit, since a kill just after it would leave no entry. Whether it had an effect is the database's to say.
    done();
    await effects.apply(offset!, id);
    // As if the answer to the commit was lost.
    if (fails) throw failure(id);
  };
}
