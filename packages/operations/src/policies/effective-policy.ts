import { quote } from '#internal';

import { matcherOf } from './pcre.js';

/** As the management API shows it. */
export interface ListedPolicy {
  readonly name: string;
  readonly pattern: string;
  readonly 'apply-to': string;
  readonly priority: number;
  readonly definition: Readonly<Record<string, unknown>>;
}

export type ResourceKind = 'quorum' | 'classic' | 'stream' | 'exchange';

/** The value that a key has in the end, and the policy that gives it. */
export interface Setting {
  readonly value: unknown;
  readonly policy: ListedPolicy;
  readonly isOperators: boolean;
}

export type Settings = ReadonlyMap<string, Setting>;

/** A policy that may be the one that applies has a pattern that cannot be evaluated. */
export class UnknownPatternError extends Error {
  constructor({ name, pattern }: ListedPolicy, isOperators: boolean) {
    super(
      `Leveret cannot evaluate the pattern ${quote(pattern)} of the ${isOperators ? 'operator ' : ''}policy ` +
        `${quote(name)}, so it is not known which queues it applies to. Write the pattern with plain groups, classes and ` +
        'quantifiers.',
    );
  }
}

const APPLY_TO: Record<ResourceKind, readonly string[]> = {
  quorum: ['all', 'queues', 'quorum_queues'],
  classic: ['all', 'queues', 'classic_queues'],
  stream: ['all', 'queues', 'streams'],
  exchange: ['all', 'exchanges'],
};

const OF_NONE = 'selector-field.*';
const OF_STREAMS = 'max-age|stream-max-segment-size-bytes|initial-cluster-size';
const OF_CLASSIC = 'ha-.*|queue-mode|queue-master-locator|max-priority';

/**
 * The broker passes over a policy that has a key which the queue's type does not support. Each row has the type, the
 * keys, and the first series in which that holds and no longer holds.
 */
const UNSUPPORTED: readonly (readonly [ResourceKind, string, string?, string?])[] = [
  ['quorum', `${OF_CLASSIC}|${OF_STREAMS}`],
  ['classic', `${OF_STREAMS}|delivery-limit|dead-letter-strategy`],
  ['classic', 'max-in-memory-.*|target-group-size', '3.12'],
  ['classic', 'queue-leader-locator', '3', '4'],
  ['stream', `${OF_CLASSIC}|expires|message-ttl|dead-letter-.*|max-length|max-in-memory-.*|overflow|delivery-limit`],
  ['stream', 'target-group-size', '3.12'],
];

/** The policies of a virtual host. */
export class Policies {
  readonly #matchers = new Map<ListedPolicy, ReturnType<typeof matcherOf>>();
  readonly #unsupported: readonly (readonly [ResourceKind, RegExp])[];

  constructor(
    readonly ordinary: readonly ListedPolicy[],
    readonly operator: readonly ListedPolicy[],
    private readonly brokerVersion: string,
  ) {
    for (const policy of [...ordinary, ...operator]) this.#matchers.set(policy, matcherOf(policy.pattern));
    this.#unsupported = UNSUPPORTED.filter(
      ([, , since = '3', until]) => this.isAtLeast(since) && !(until && this.isAtLeast(until)),
    ).map(([kind, keys]) => [kind, new RegExp(`^(${keys}|${OF_NONE})$`)]);
  }

  /** As they would be with these added, each in place of one with its name. */
  with(added: readonly ListedPolicy[]): Policies {
    const kept = this.ordinary.filter(({ name }) => !added.some((each) => each.name === name));
    return new Policies([...kept, ...added], this.operator, this.brokerVersion);
  }

  isAtLeast(series: string): boolean {
    return this.brokerVersion.localeCompare(series, 'en', { numeric: true }) >= 0;
  }

  /**
   * What the policies set on a queue or an exchange, which need not exist yet. Of each sort, the one with the highest
   * priority applies. Among equals the broker takes any, so there may be several outcomes.
   */
  outcomes(kind: ResourceKind, name: string): Settings[] {
    const [ordinary, operator] = [this.candidates(kind, name, false), this.candidates(kind, name, true)];
    const orNone = (policies: ListedPolicy[]) => (policies.length > 0 ? policies : [undefined]);
    return orNone(ordinary).flatMap((first) => orNone(operator).map((second) => merge(first, second)));
  }

  /** The applicable policies with the highest priority. Throws an UnknownPatternError if that is not known. */
  candidates(kind: ResourceKind, name: string, isOperators: boolean): ListedPolicy[] {
    const isUnsupported = (key: string) => this.#unsupported.some(([type, keys]) => type === kind && keys.test(key));
    const possible = (isOperators ? this.operator : this.ordinary)
      .filter((policy) => APPLY_TO[kind].includes(policy['apply-to']))
      .map((policy) => ({ policy, matches: this.#matchers.get(policy)!(name) }))
      .filter(({ policy, matches }) => matches !== false && !Object.keys(policy.definition).some(isUnsupported));
    const highest = Math.max(...possible.map(({ policy }) => policy.priority));
    const winners = possible.filter(({ policy }) => policy.priority === highest);
    const unknown = winners.find(({ matches }) => matches === undefined);
    if (unknown) throw new UnknownPatternError(unknown.policy, isOperators);
    return winners.map(({ policy }) => policy);
  }
}

/** Where both set a number, the lower wins, and a negative one is no limit. Otherwise the operator's value wins. */
function merge(ordinary: ListedPolicy | undefined, operator: ListedPolicy | undefined): Settings {
  const settings = new Map<string, Setting>();
  for (const [key, value] of Object.entries(ordinary?.definition ?? {}))
    settings.set(key, { value, policy: ordinary!, isOperators: false });
  for (const [key, value] of Object.entries(operator?.definition ?? {})) {
    const earlier = settings.get(key)?.value;
    const isLimit = typeof earlier === 'number' && typeof value === 'number' && key !== 'queue-version';
    const isLooser = isLimit && (earlier < 0 || value < 0 ? earlier >= value : earlier <= value);
    if (!isLooser) settings.set(key, { value, policy: operator!, isOperators: true });
  }
  return settings;
}
