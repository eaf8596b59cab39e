import { startPostgres } from '../../test/outbox/start-postgres.js';
import { type Client, Rig, type RigOptions } from '../chaos/rig.js';
import { type Fault, schedule } from '../chaos/schedule.js';
import { type Content, startAudit } from './audit.js';
import { openEffects } from './effects.js';
import { type Settings, type Status, topology } from './workload.js';

const READERS = 3;
/** Longer than the slowest handler and a takeover together. */
const QUIET = 8000;

export interface Options extends RigOptions {
  readonly seed: number;
  readonly messages: number;
  readonly nodes: number;
  readonly lastOffset: boolean;
  readonly ackFirst: boolean;
  readonly withoutGuard: boolean;
}

const statusOf = ({ program }: Client) => program.status as Status | undefined;

/** Sends messages through a stream while it breaks things, then reads what the stream holds. */
export class StreamChaosRun {
  readonly rig: Rig;
  /** For each kill of the active reader, the milliseconds until a standby read. */
  readonly takeovers: number[] = [];
  content?: Content;
  /** With `lastOffset`: how many effects each message has had. */
  effects?: Map<string, number>;
  readonly #options: Options;

  constructor(options: Options) {
    this.#options = options;
    this.rig = new Rig(options);
  }

  async run() {
    if (!this.#options.lastOffset) return this.#play(undefined);
    const server = await this.rig.deadline.waitFor('PostgreSQL', startPostgres());
    const effects = openEffects(server.url);
    try {
      await effects.create();
      await this.#play(server.url);
      this.effects = await effects.counts();
    } finally {
      await effects.close();
      await server.stop();
    }
  }

  async #play(databaseUrl: string | undefined) {
    const { rig } = this;
    const { seed, messages, nodes, ackFirst, withoutGuard } = this.#options;
    const sizes = { nodes, consumers: READERS };
    try {
      const settings = { topology, databaseUrl, ackFirst, withoutGuard };
      await rig.start<Settings>(sizes, new URL('reader.ts', import.meta.url), settings);
      for (const fault of schedule(seed, messages, sizes)) await this.#inject(fault);
      await rig.allSettled(messages);
      await this.#audit();
    } finally {
      await rig.close();
    }
  }

  async #inject(fault: Fault) {
    const { rig } = this;
    const { kind, at, allowed } = fault;
    const hitsReader = kind.startsWith('consumer');
    await rig.nodesUp();
    await rig.allReady();
    await this.#activeReader();
    rig.producer.program.send(allowed);
    // The reader is slower than the producer. Going by the sends would spend all its faults on the start of the stream.
    const progress = () => (hitsReader ? rig.ledger.count('handled') : rig.settled);
    const isQuiet = rig.quietFor(QUIET);
    await rig.deadline.waitUntil(`message ${at}`, () => progress() >= at || (rig.settled >= at && isQuiet()));
    const victim = hitsReader ? await this.#activeReader() : rig.producer;
    const struckAt = await rig.strike(fault, victim);
    if (kind === 'producer cut') return;
    // Until a process has noticed the fault, it still shows its old role.
    const others = kind === 'consumer kill' ? rig.consumers.filter((each) => each !== victim) : rig.consumers;
    if (kind === 'node kill' && rig.nodes.length > 1) return;
    const successor = () => others.map(statusOf).find((each) => each?.role === 'reading' && each.since >= struckAt);
    await rig.deadline.waitUntil('the next reader', successor);
    if (kind !== 'consumer kill') return;
    this.takeovers.push(successor()!.since - struckAt);
    this.#options.log(`a standby reads after ${this.takeovers.at(-1)} ms`);
  }

  /** Waits until one process reads and all others stand by. */
  async #activeReader() {
    const { consumers, deadline } = this.rig;
    const inRole = (role: Status['role']) => consumers.filter((each) => statusOf(each)?.role === role);
    const isSettled = () => inRole('reading').length === 1 && inRole('standby').length === READERS - 1;
    await deadline.waitUntil('one reader and its standbys', isSettled);
    return inRole('reading')[0]!;
  }

  async #audit() {
    const { rig } = this;
    const { deadline, ledger, nodes } = rig;
    const audit = await deadline.waitFor('the audit', startAudit(nodes[0]!.url, this.#options.folder));
    const { places } = (this.content = audit.content);
    const isQuiet = rig.quietFor(QUIET);
    await deadline.waitUntil('the reader to finish', () => ledger.count('offset') >= places.length || isQuiet(), 200);
    await rig.stopClients();
    await audit.close();
  }
}
