import type { ListenerOverrides } from '../listener/options/listener-options';
import { mergeTuning } from '../listener/options/listener-settings';
import type { OptionPath } from '../support/option-path';

type ById = Readonly<Record<string, ListenerOverrides>>;

export function isPattern(id: string): boolean {
  return id.includes('*');
}

/** What the `listeners` option says for one id. The id itself wins over patterns, and a longer pattern over a shorter. */
export function overridesFor(id: string, listeners: ById = {}): ListenerOverrides {
  const patterns = Object.keys(listeners).filter((key) => isPattern(key) && matches(key, id));
  patterns.sort((a, b) => a.length - b.length);
  return mergeTuning(
    ...patterns.map((key) => listeners[key]),
    Object.hasOwn(listeners, id) ? listeners[id] : undefined,
  );
}

export function checkPatterns(listeners: ById = {}, place: OptionPath): void {
  for (const [id, overrides] of Object.entries(listeners).filter(([key]) => isPattern(key)))
    for (const option of ['queue', 'handler'] as const)
      if (overrides[option] !== undefined)
        place
          .at(id)
          .at(option)
          .report('an id with * tunes many listeners, and this option defines one. Use its whole id.');
}

function matches(pattern: string, id: string): boolean {
  const [first, ...rest] = pattern.split('*') as [string, ...string[]];
  const last = rest.pop()!;
  if (!id.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    at = id.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return id.slice(at).endsWith(last);
}
