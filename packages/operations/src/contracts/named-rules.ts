const REGEXP_AS_TEXT = /^\/(.*)\/([a-z]*)$/s;
let validators: Map<string, (value: unknown, ...constraints: unknown[]) => unknown> | undefined;

/** Runs one of `x-leveret-rules`, such as `isUuid("4")`. Nothing if its text does not say enough. */
export function passesNamedRule(rule: string, value: unknown): boolean | undefined {
  const [, name = '', text = ''] = /^(\w+)(?:\((.*)\))?$/s.exec(rule) ?? [];
  // The rule sees what `@Type(() => Date)` has made. It refuses some of the texts that `new Date()` reads, such as "1".
  if (name === 'isDate' && typeof value === 'string' && !/^\d{4}-\d\d-\d\d/.test(value))
    return Number.isNaN(+new Date(value)) ? false : undefined;
  if (name === 'isDate')
    return typeof value === 'string' || typeof value === 'number' ? !Number.isNaN(+new Date(value)) : undefined;
  // The function that identifies its items is not among its constraints.
  if (name === 'arrayUnique') return Array.isArray(value) && value.length < 2 ? true : undefined;
  try {
    const constraints = JSON.parse(`[${text}]`, (_, each: unknown) => {
      const [, source, flags] = (typeof each === 'string' && REGEXP_AS_TEXT.exec(each)) || [];
      if (source === undefined) return each;
      if (name !== 'matches') throw new Error('This may have been a text or a pattern.');
      return new RegExp(source, flags);
    }) as unknown[];
    // JSON has written null for an argument that was left out.
    const given = /^(not)?equals$/i.test(name) ? constraints : constraints.map((each) => each ?? undefined);
    const result = (validators ??= loadValidators()).get(name.toLowerCase())?.(value, ...given);
    return typeof result === 'boolean' ? result : undefined;
  } catch {
    return undefined;
  }
}

/** class-validator exports each rule's name as a constant, and a function whose name differs at most in case. */
function loadValidators() {
  const library = require('class-validator') as Record<string, unknown>;
  const names = new Set(Object.values(library).flatMap((each) => (typeof each === 'string' ? each.toLowerCase() : [])));
  const functions = Object.entries(library).filter(([key]) => /^[a-z]/.test(key) && names.has(key.toLowerCase()));
  return new Map(functions.map(([key, each]) => [key.toLowerCase(), each as (...given: unknown[]) => unknown]));
}
