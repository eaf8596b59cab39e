import { createHash } from 'node:crypto';

const MESSAGES_PER_ROUND = 40_000;
const ROUND = ['node kill', 'producer cut', 'consumer cut', 'consumer kill', 'consumer kill'] as const;

export interface Fault {
  readonly kind: (typeof ROUND)[number];
  /** Which node or consumer. */
  readonly victim: number;
  /** It is due when this many sends have settled, so that it meets traffic on a machine of any speed. */
  readonly at: number;
  /** How many messages may be sent until it has been injected. */
  readonly allowed: number;
}

/** The faults of a run. The same arguments give the same faults. */
export function schedule(seed: number, messages: number, sizes: { nodes: number; consumers: number }): Fault[] {
  let draws = 0;
  const random = () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const shuffledRound = () =>
    ROUND.map((kind) => ({ kind, rank: random() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ kind }) => kind);
  const kinds = Array.from({ length: Math.ceil(messages / MESSAGES_PER_ROUND) }, shuffledRound).flat();
  const share = messages / kinds.length;
  return kinds.map((kind, index) => ({
    kind,
    // Nodes take turns from the first, which leads the queue at the start.
    victim:
      kind === 'node kill' ? Math.floor(index / ROUND.length) % sizes.nodes : Math.floor(random() * sizes.consumers),
    at: Math.floor((index + 0.2 + 0.3 * random()) * share),
    allowed: Math.round((index + 1) * share),
  }));
}
