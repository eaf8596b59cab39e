import { createContext, Script } from 'node:vm';

// The broker matches a policy's pattern with PCRE, byte by byte. Much of that syntax means something else in JavaScript,
// with no error. So a pattern is translated token by token, and one with any other token is not evaluated.

const POSIX: Readonly<Record<string, string>> = {
  alnum: 'a-zA-Z0-9',
  alpha: 'a-zA-Z',
  ascii: '\\x00-\\x7f',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-\\/:-@\\[-`{-~',
  space: ' \\t-\\r',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '0-9a-fA-F',
};

type Rule = readonly [RegExp, (match: RegExpExecArray) => string | undefined];

const same = ([text]: RegExpExecArray) => text;
const literal = (text: string) =>
  text.replaceAll(/\W/g, (each) => `\\x${each.charCodeAt(0).toString(16).padStart(2, '0')}`);

const ESCAPES: readonly Rule[] = [
  [/^\\([dDwWsSnrtf]|x[0-9a-fA-F]{2})/, same],
  [/^\\([^a-zA-Z0-9])/, ([, character]) => literal(character!)],
];

const IN_CLASS: readonly Rule[] = [
  [/^\[:(\^?\w+):\]/, ([, name]) => (Object.hasOwn(POSIX, name!) ? POSIX[name!] : undefined)],
  ...ESCAPES,
  [/^-/, same],
  [/^[^\\]/, ([character]) => literal(character)],
];

const OUTSIDE: readonly Rule[] = [
  [
    /^\[(\^?)((?:\]|(?!\]))(?:\[:\^?\w+:\]|\\.|[^\]\\])*)\]/s,
    ([, not, members]) => translate(members!, IN_CLASS)?.replace(/.*/s, (all) => `[${not}${all}]`),
  ],
  [/^\\Q(.*?)(\\E|$)/s, ([, text]) => literal(text!)],
  [/^(\^|\\A)/, () => '^'],
  [/^(\$|\\Z)/, () => '(?=\\n?$)'],
  [/^\\z/, () => '$'],
  [/^\\[bB]/, same],
  ...ESCAPES,
  [/^\./, () => '[^\\n]'],
  [/^\(\?(:|<?[=!])/, same],
  [/^\((\?P?<\w+>|(?![?*]))/, () => '(?:'],
  // JavaScript refuses a possessive quantifier. Versions of PCRE disagree on what {,3} means.
  [/^([*+?|)]|\{\d+(,\d*)?\})/, same],
  [/^([^\\([{]|\{(?![\d, ]+\}))/, ([character]) => literal(character)],
];

const TIMEOUT = 1000;
const TEST = new Script('expression.test(text)');
/** What depends on the character tables of the broker's Erlang, outside ASCII. */
const BY_TABLES = /\\[wWsSbB]|\[:|^\(\?i\)/;
const MAY_BACKTRACK = /\)[*+{]|([*+?{].*){6}/s;

function translate(source: string, rules: readonly Rule[]): string | undefined {
  let result = '';
  for (let rest = source; rest;) {
    const [token, convert] = rules.find(([each]) => each.test(rest)) ?? [];
    const match = token?.exec(rest);
    const converted = match ? convert!(match) : undefined;
    if (converted === undefined) return undefined;
    result += converted;
    rest = rest.slice(match![0].length);
  }
  return result;
}

const bytesOf = (text: string) => Buffer.from(text).toString('latin1');

/** Returns a function that says whether the broker would find the pattern in a name, or nothing if that is not known. */
export function matcherOf(pattern: string): (name: string) => boolean | undefined {
  const ignoresCase = pattern.startsWith('(?i)');
  const source = translate(bytesOf(pattern.slice(ignoresCase ? 4 : 0)), OUTSIDE);
  let expression: RegExp | undefined;
  try {
    if (source !== undefined) expression = new RegExp(source, ignoresCase ? 'i' : '');
  } catch {
    // Such as a possessive quantifier.
  }
  const [isByTables, mayBacktrack] = [BY_TABLES.test(pattern), MAY_BACKTRACK.test(pattern.replaceAll('(?', '('))];
  let context: object | undefined;
  return (name) => {
    const text = bytesOf(name);
    if (!expression || (isByTables && text !== name)) return undefined;
    if (!mayBacktrack) return expression.test(text);
    try {
      return TEST.runInContext(Object.assign((context ??= createContext()), { expression, text }), {
        timeout: TIMEOUT,
      }) as boolean;
    } catch {
      return (expression = undefined);
    }
  };
}
