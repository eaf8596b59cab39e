import { startAudit } from './audit.js';
import { Rig, type RigOptions } from './rig.js';
import { schedule, type Fault } from './schedule.js';
import { topology } from './workload.js';

const SIZES = { nodes: 3, consumers: 2 };
/** Longer than the longest retry wait and the age of the broker's counts together. */
const QUIET = 12_000;

export interface Options extends RigOptions {
  readonly seed: number;
  readonly messages: number;
  readonly ackFirst: boolean;
}

/** Sends messages through a cluster while it breaks things, then waits for the queues to empty. */
export class ChaosRun {
  readonly rig: Rig;
  /** Messages that the broker held at the last count. */
  held = 0;
  readonly #options: Options;

  constructor(options: Options) {
    this.#options = options;
    this.rig = new Rig(options);
  }

  async run() {
    const { rig } = this;
    const { seed, messages, ackFirst } = this.#options;
    try {
      await rig.start(SIZES, new URL('consumer.ts', import.meta.url), { topology, ackFirst });
      for (const fault of schedule(seed, messages, SIZES)) await this.#inject(fault);
      await rig.allSettled(messages);
      await this.#drain();
    } finally {
      await rig.close();
    }
  }

  async #inject(fault: Fault) {
    const { rig } = this;
    const { kind, victim, at, allowed } = fault;
    const client = kind.startsWith('consumer') ? rig.consumers[victim]! : rig.producer;
    // A quorum queue promises nothing without a majority, so only one node is down at a time.
    if (kind === 'node kill') await rig.nodesUp();
    await rig.ready(client);
    rig.producer.program.send(allowed);
    await rig.deadline.waitUntil(`send ${at} to settle`, () => rig.settled >= at);
    await rig.strike(fault, client);
  }

  async #drain() {
    const { deadline, ledger, nodes } = this.rig;
    const audit = await deadline.waitFor('the audit', startAudit(nodes[0]!, this.#options.folder));
    const isQuiet = this.rig.quietFor(QUIET);
    const isEmpty = async () => {
      if (!isQuiet() && ledger.balance().lost.length > 0) return false;
      const held = await deadline.waitFor('the queue counts', audit.held());
      if (held !== this.held) this.#options.log(`the broker holds ${held} messages`);
      return (this.held = held) === 0;
    };
    await deadline.waitUntil('the queues to empty', isEmpty, 1000);
    await this.rig.stopClients();
    this.held = await deadline.waitFor('the last count', audit.ready());
    await audit.close();
  }
}
