import type { ListedPolicy } from '../management.js';

export type ResourceKind = 'quorum' | 'classic' | 'stream' | 'exchange';

export interface Policies {
  readonly ordinary: readonly ListedPolicy[];
  readonly operator: readonly ListedPolicy[];
}

/** The value that a key has in the end, and the policy that gives it. */
export interface Setting {
  readonly value: unknown;
  readonly policy: ListedPolicy;
  readonly isOperators: boolean;
}

const APPLY_TO: Record<ResourceKind, readonly string[]> = {
  quorum: ['all', 'queues', 'quorum_queues'],
  classic: ['all', 'queues', 'classic_queues'],
  stream: ['all', 'queues', 'streams'],
  exchange: ['all', 'exchanges'],
};

/** The broker passes over a policy that has a key which the queue's type does not know. */
const FOREIGN_KEYS: Record<ResourceKind, RegExp> = {
  quorum:
    /^(ha-.*|queue-mode|queue-master-locator|max-priority|max-age|stream-max-segment-size-bytes|initial-cluster-size)$/,
  classic:
    /^(delivery-limit|dead-letter-strategy|max-in-memory-.*|target-group-size|delayed-retry-.*|max-age|stream-max-segment-size-bytes|initial-cluster-size)$/,
  stream:
    /^(ha-.*|queue-mode|queue-version|max-priority|max-length|message-ttl|expires|overflow|dead-letter-.*|delivery-limit|max-in-memory-.*|target-group-size|delayed-retry-.*)$/,
  exchange: /^$/,
};

/**
 * What the policies set on a queue or an exchange, which need not exist yet. Of each sort, the one with the highest
 * priority applies. Where both set a number, the lower wins; otherwise the operator's does.
 */
export function effectiveSettings(policies: Policies, kind: ResourceKind, name: string): Map<string, Setting> {
  const settings = new Map<string, Setting>();
  for (const isOperators of [false, true]) {
    const policy = (isOperators ? policies.operator : policies.ordinary)
      .filter((each) => APPLY_TO[kind].includes(each['apply-to']) && patternOf(each)?.test(name))
      .filter(({ definition }) => !Object.keys(definition).some((key) => FOREIGN_KEYS[kind].test(key)))
      .sort((a, b) => b.priority - a.priority)[0];
    for (const [key, value] of Object.entries(policy?.definition ?? {})) {
      const earlier = settings.get(key)?.value;
      const isLooser = typeof earlier === 'number' && earlier >= 0 && (Number(value) < 0 || earlier <= Number(value));
      if (!isLooser) settings.set(key, { value, policy: policy!, isOperators });
    }
  }
  return settings;
}

/** Nothing for the few patterns that Erlang can read and JavaScript cannot. */
export function patternOf({ pattern }: ListedPolicy): RegExp | undefined {
  try {
    return new RegExp(pattern);
  } catch {
    return undefined;
  }
}
