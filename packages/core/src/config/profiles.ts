import { ConfigError } from '../support/errors';
import { clip, printable, quote } from '../support/text';
import { type ConfigNode, findLast, type ScalarNode } from './config-node';
import { hasMavenToken, UNFILTERED } from './maven-token';
import { type LookUp, PlaceholderError, resolvePlaceholders } from './placeholders';
import { springVariable } from './spring-variables';

export const MAX_PROFILES = 100;

export interface ProfileSource {
  /** Those that are tied to no profile. */
  readonly documents: readonly ConfigNode[];
  readonly lookUp: LookUp;
  /** Whether any document or file is tied to a profile. */
  readonly isAnyTied: () => boolean;
}

/** In Spring's order, where later ones win: the included, then the active, each followed by its group. */
export function activeProfiles(asked: string | readonly string[] | undefined, source: ProfileSource): string[] {
  const at = (key: string, node = findLast(source.documents, `spring.profiles.${key}`)?.node) =>
    scalarsOf(node).flatMap((scalar) => profilesIn(scalar, key, source));
  const named = [
    ...at('include'),
    ...(asked === undefined
      ? at('active', springVariable('spring.profiles.active'))
      : splitAtCommas([asked].flat().join())),
  ];
  const active = new Set<string>();
  const add = (profile: string) => {
    if (active.has(profile) || active.size > MAX_PROFILES) return;
    active.add(profile);
    at(`group.${profile}`).forEach(add);
  };
  if (named.length === 0) named.push(...at('default').slice(0, MAX_PROFILES + 1));
  (named.length > 0 ? named : ['default']).forEach(add);
  return [...active];
}

function profilesIn(node: ScalarNode, key: string, { lookUp, isAnyTied }: ProfileSource): string[] {
  try {
    if (node.problem) throw new PlaceholderError(node.problem);
    const text = resolvePlaceholders(node.text, lookUp);
    if (!hasMavenToken(node, text, false)) return splitAtCommas(text);
    if (!isAnyTied()) return [];
    const override = key === 'active' ? ' Or set the profiles in SPRING_PROFILES_ACTIVE or the profiles option.' : '';
    throw new PlaceholderError(`this has ${UNFILTERED}${override}`);
  } catch (error) {
    if (!(error instanceof PlaceholderError)) throw error;
    throw new ConfigError(printable(`${node.at}, spring.profiles.${clip(key, 100)}: ${error.message}`));
  }
}

/** Before Boot 2.4, `spring.profiles` itself tied a document to a profile. */
export function conditionsOf(document: ConfigNode): ConfigNode[] {
  return ['spring.config.activate.on-profile', 'spring.profiles']
    .flatMap((path) => findLast([document], path)?.node ?? [])
    .filter((node) => scalarsOf(node).some(({ text, problem }) => text || problem));
}

export function holds(condition: ConfigNode, active: readonly string[]): boolean {
  const scalars = scalarsOf(condition);
  for (const node of scalars) {
    const problem = node.problem ?? (hasMavenToken(node, node.text, false) && `this profile has ${UNFILTERED}`);
    if (problem) throw new ConfigError(`${node.at}: ${problem}`);
  }
  const text = scalars.map((node) => node.text).join();
  if (/[()]/.test(text)) {
    throw new ConfigError(
      `${condition.at}: the profile expression ${quote(text)} has parentheses. Use only !, & and |.`,
    );
  }
  const isTrue = (term: string) =>
    term.startsWith('!') ? !active.includes(term.slice(1).trim()) : active.includes(term);
  return text.split(/[,|]/).some((choice) => choice.split('&').every((term) => isTrue(term.trim())));
}

function scalarsOf(node: ConfigNode | undefined): ScalarNode[] {
  if (node?.kind === 'list') return node.items.flatMap(scalarsOf);
  return node?.kind === 'scalar' && node.value !== null ? [node] : [];
}

export function splitAtCommas(text: string): string[] {
  return text
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
}
