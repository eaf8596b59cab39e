import { regExpOf } from './formats.js';

const VARIANTS = 16;
const MAX_LENGTH = 1000;
const CHARACTERS = Array.from(
  'abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.:/+@ !"#$%&\'()*,;<=>?[\\]^`{|}~é',
);
const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}|\\.|\((?:\?(?:<?[=!]|<\w+>|:))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|[^]/gu;

/** Picks one of so many options. */
type Choose = (count: number) => number;
type Write = (choose: Choose) => string;

/** Texts that probably match, always the same ones. Lookarounds and back references are ignored, so test each. */
export function patternSamples(pattern: string): string[] {
  const write = readChoice(pattern.match(TOKEN) ?? []);
  let seed = 1;
  const scattered: Choose = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  const choosers: Choose[] = [() => 0, (count) => count - 1, ...Array<Choose>(VARIANTS).fill(scattered)];
  return choosers.map((choose) => write(choose));
}

/** Takes tokens up to the end of the group. */
function readChoice(tokens: string[]): Write {
  const branches: Write[][] = [[]];
  for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
    if (token === '|') branches.push([]);
    else branches.at(-1)!.push(repeated(readAtom(token, tokens), tokens));
  }
  return (choose) => branches[choose(branches.length)]!.map((write) => write(choose)).join('');
}

function readAtom(token: string, tokens: string[]): Write {
  if (token.startsWith('(')) {
    const group = readChoice(tokens);
    return /[=!]$/.test(token) ? () => '' : group;
  }
  if (/^([$^]|\\[bB1-9])$/.test(token)) return () => '';
  if (!/^[.[\\]/.test(token)) return () => token;
  const options = charactersOf(token);
  return (choose) => options[choose(options.length || 1)] ?? '';
}

function charactersOf(token: string): string[] {
  try {
    const expression = regExpOf(token);
    return CHARACTERS.filter((each) => expression.test(each));
  } catch {
    return [];
  }
}

function repeated(write: Write, tokens: string[]): Write {
  const [quantifier, from, comma, to] = /^(?:[*+?]|\{(\d+)(,)?(\d*)\})/.exec(tokens[0] ?? '') ?? [];
  if (!quantifier) return write;
  tokens.shift();
  const least = Number(from ?? (quantifier === '+' ? 1 : 0));
  const most = quantifier === '?' ? 1 : from && !comma ? least : Number(to || least + 8);
  const counts = [...new Set([least, Math.min(least + 1, most), most])];
  return (choose) => {
    let text = '';
    for (let left = Math.min(counts[choose(counts.length)]!, MAX_LENGTH); left > 0 && text.length < MAX_LENGTH; left--)
      text += write(choose);
    return text;
  };
}
