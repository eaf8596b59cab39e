import type {
  BindingDeclaration,
  BrokerSession,
  ExchangeDeclaration,
  Kind,
  QueueDeclaration,
  QueuePlan,
} from '#internal';
import type { Broker } from '../broker.js';
import type { ListedBinding, Management } from '../management.js';
import type { ListedPolicy } from '../policies/effective-policy.js';
import type { SetUp } from '../set-up.js';

/** What a deploy works with. */
export interface Target {
  readonly setUp: SetUp;
  readonly broker: Broker;
  readonly session: BrokerSession;
  readonly management: Management;
}

/** A setting that a rebuild changes. `null` is none. */
export interface Change {
  readonly key: string;
  readonly from: unknown;
  readonly to: unknown;
}

interface Subject {
  readonly kind: Kind;
  readonly name: string;
}

interface BindingFacts extends Subject {
  readonly exchange: string;
  readonly key: string;
  readonly arguments: Readonly<Record<string, unknown>>;
}

/** `of` is what it is carried out with. The rest is what `--json` shows. */
export type Step =
  | (Subject & { readonly action: 'create'; readonly of: ExchangeDeclaration | QueueDeclaration })
  | (BindingFacts & { readonly action: 'bind'; readonly of: BindingDeclaration })
  | (BindingFacts & { readonly action: 'unbind'; readonly of: ListedBinding })
  | RebuildStep
  | RepartitionStep
  | ShieldStep;

/** Adds a policy that keeps the broker's other policies away from helper queues. */
interface ShieldStep extends Pick<ListedPolicy, 'name' | 'pattern' | 'priority'> {
  readonly action: 'shield';
  readonly kind: 'policy';
  readonly of: ListedPolicy;
}

export interface RebuildStep extends Subject {
  readonly action: 'rebuild';
  readonly of: QueueDeclaration;
  readonly changes: readonly Change[];
  /** How many it moves, as of now. */
  readonly messages: number;
  /** Whether an earlier `apply` has begun it. */
  readonly resumes: boolean;
  /** Why `apply` would refuse it now, as far as read-only checks show. */
  readonly obstacles: readonly string[];
}

export interface RepartitionStep extends Subject, Pick<RebuildStep, 'messages' | 'resumes' | 'obstacles'> {
  readonly action: 'repartition';
  /** The number of partitions. `null` is none. */
  readonly from: number | null;
  readonly to: number | null;
  readonly of: QueuePlan;
}

export interface Plan {
  readonly steps: readonly Step[];
  /** What no step can fix. While there is one, nothing is applied. */
  readonly problems: readonly string[];
  readonly notes: readonly string[];
}

/** How `apply` is watched, and stopped. */
export interface Watch {
  /** Ends it after the batch that is under way. */
  readonly signal: AbortSignal;
  /** Told of each step, and of each stage of a rebuild, as it begins. */
  readonly onStep: (text: string) => void;
  readonly onProgress: (moved: number, total: number) => void;
}
