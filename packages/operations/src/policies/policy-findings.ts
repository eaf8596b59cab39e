import { quote } from '#internal';
import { count } from '../plural.js';
import { type Policies, type Settings, UnknownPatternError } from './effective-policy.js';
import { RULES } from './policy-rules.js';
import type { PolicyTarget } from './policy-targets.js';

/** What one key of one policy does to one queue or exchange. */
export interface Effect {
  readonly target: PolicyTarget;
  /** True too if it is not known. */
  readonly loses: boolean;
  text(subject: string): string;
}

export function effectsOn(targets: readonly PolicyTarget[], policies: Policies): Effect[] {
  return targets.flatMap((target) => {
    try {
      return policies.outcomes(target.kind, target.name).flatMap((settings) => effectsOf(settings, target));
    } catch (error) {
      if (!(error instanceof UnknownPatternError)) throw error;
      return { target: { ...target, isUnused: false }, loses: true, text: () => error.message };
    }
  });
}

/** A line for each kind of effect. A loss is a problem, unless nothing uses its queue yet. */
export function policyFindings(effects: readonly Effect[]): { problems: string[]; warnings: string[] } {
  const lines = (areProblems: boolean) => {
    const groups = new Map<string, { names: Set<string>; effect: Effect }>();
    for (const effect of effects.filter(({ loses, target }) => (loses && !target.isUnused) === areProblems)) {
      const id = effect.text('');
      groups.set(id, { names: (groups.get(id)?.names ?? new Set<string>()).add(effect.target.name), effect });
    }
    return [...groups.values()].map(({ names, effect }) => effect.text(subjectOf([...names])));
  };
  return { problems: lines(true), warnings: lines(false) };
}

function effectsOf(settings: Settings, target: PolicyTarget): Effect[] {
  return [...settings].flatMap(([key, { value, policy, isOperators }]) => {
    // The user has asked for that much.
    if (target.isDefined && Number(target.arguments[`x-${key}`]) <= Number(value)) return [];
    const rule = RULES.find(
      ({ keys, roles, when }) =>
        keys.includes(key) && roles.includes(target.role) && when?.(value, target, settings) !== false,
    );
    if (!rule) return [];
    const text = (subject: string) =>
      `The ${isOperators ? 'operator ' : ''}policy ${quote(policy.name)} sets ${key} ${JSON.stringify(value)} on ` +
      `${subject}. ${rule.effect}.${adviceFor(target, isOperators, !!rule.loses)}`;
    return { target, loses: !!rule.loses, text };
  });
}

function adviceFor({ role, isDefined }: PolicyTarget, isOperators: boolean, loses: boolean): string {
  if (role === 'consumed') return '';
  if (isDefined) return " Take the queue out of its pattern. If you mean it, put that limit in the queue's definition.";
  if (isOperators) return " No policy overrides an operator policy, so take Leveret's helpers out of its pattern.";
  return loses
    ? ' Run "leveret apply", which adds a policy that keeps it away from the helpers.'
    : ' Import the policies of "leveret topology --format definitions", which keep it away from the helpers.';
}

function subjectOf([first, ...others]: readonly string[]): string {
  return `${quote(first!)}${others.length > 0 ? ` and ${count(others.length, 'other')}` : ''}`;
}
