import {
  Composer,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type ParsedNode,
  Parser,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { ConfigError } from '../support/errors';
import { clip, printable, quote } from '../support/text';
import { type ConfigNode, type Entry, MAX_DEPTH } from './config-node';
import { normalize, showKey } from './key-path';
import { readText } from './read-file';
import { refusal } from './refusal';

const MAX_TOKENS = 400_000;
export const MAX_DOCUMENTS = 100;
const MAX_VALUES_BY_ALIAS = 50_000;
const QUOTE_IT =
  'Put a value in quotes if it starts with * & ! @ % | > [ or {, contains ": " or " #", or is a placeholder inside { } or [ ].';

/** The documents of a YAML file, or the one of a JSON file, which is YAML too. Throws a ConfigError. */
export function readYaml(path: string): ConfigNode[] {
  // To YAML a CR alone ends a line, but not to this parser.
  const text = readText(path).replace(/\r(?!\n)/g, '\n');
  const lines = new LineCounter();
  const locate = (offset: number) => `${printable(path)}:${lines.linePos(offset).line}`;
  // yaml's own check for repeated keys takes quadratic time.
  const documents = [...new Composer({ uniqueKeys: false }).compose(parse(text, lines, locate))];
  // The errors that follow the first are mostly its echoes.
  const error = documents
    .flatMap(({ errors, warnings }) => [...errors, ...warnings])
    .find((each) => !isMavenToken(each, text));
  if (error) {
    const reason = printable(clip(error.message.replace(/(: |(?<=escape sequence) ).*/s, ''), 200));
    throw new ConfigError(`${locate(error.pos[0])}: this is not YAML or JSON: ${reason}. ${adviceFor(error, text)}`);
  }
  const builder = new TreeBuilder(locate);
  const trees = documents.map(({ contents, range }) => builder.build(contents, locate(range[0])));
  if (builder.problems.length > 0) throw refusal(builder.problems);
  return trees;
}

/** Token by token, so that a file past a limit is refused before the rest is read. */
function* parse(text: string, lines: LineCounter, locate: (offset: number) => string) {
  const parser = new Parser(lines.addNewLine);
  const refuse = (problem: string) => new ConfigError(`${locate(parser.offset)}: ${problem}`);
  let tokens = 0;
  let documents = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'document' && ++documents >= MAX_DOCUMENTS)
        throw refuse(`the file has over ${MAX_DOCUMENTS} documents. Use fewer.`);
      yield token;
      if (token.type === 'error') return;
    }
    if (parser.stack.length > MAX_DEPTH) throw refuse(`this is nested over ${MAX_DEPTH} levels deep. Flatten it.`);
    if (++tokens > MAX_TOKENS) throw refuse(`the file has over ${MAX_TOKENS} YAML tokens. Shorten it.`);
  }
  yield* parser.end();
}

/** The parser reads such a value anyway. It is refused later, if it is one that Leveret needs. */
function isMavenToken({ code, pos: [start] }: YAMLError, text: string): boolean {
  return code === 'BAD_SCALAR_START' && /^@[^\s@]+@/.test(text.slice(start, start + 300));
}

function adviceFor({ code, pos: [start] }: YAMLError, text: string): string {
  const line = text.slice(text.lastIndexOf('\n', start - 1) + 1, start + 300).split('\n', 1)[0]!;
  if (code === 'TAB_AS_INDENT' || /(^ *|:)[^\S \r]/.test(line)) return 'Use plain spaces, not tabs or no-break ones.';
  if (code === 'BAD_DQ_ESCAPE') return 'Inside double quotes, write a backslash as \\\\.';
  if (/^[\w.-]+=/.test(line)) return 'Write key: value, or give a file of key=value lines the extension .properties.';
  if (line.startsWith('```')) return 'Remove the lines of ``` around the text.';
  if (/^\s*\/[/*]/.test(line)) return 'Remove the comment, or start it with #.';
  return `Check the indentation, and that each quote and bracket is closed. ${QUOTE_IT}`;
}

/** Follows aliases and merge keys, and notes each value's line. */
class TreeBuilder {
  readonly problems: string[] = [];
  readonly #locate: (offset: number) => string;
  readonly #anchors = new Map<string, { node: ConfigNode; size: number }>();
  #size = 0;
  #sizeByAlias = 0;

  constructor(locate: (offset: number) => string) {
    this.#locate = locate;
  }

  build(source: ParsedNode | null, near: string): ConfigNode {
    const at = source ? this.#locate(source.range[0]) : near;
    if (isAlias(source)) return this.#follow(source.source, at);
    const before = this.#size;
    // Long text counts as many values.
    this.#size += 1 + Math.floor((isScalar(source) ? source.source.length : 0) / 100);
    const node: ConfigNode = isMap(source)
      ? { kind: 'map', at, entries: this.#entries(source, at) }
      : isSeq(source)
        ? { kind: 'list', at, items: source.items.map((item) => this.build(item, at)) }
        : {
            kind: 'scalar',
            at,
            text: source?.source ?? '',
            value: source?.value ?? null,
            isPlain: source?.type === 'PLAIN',
          };
    if (source?.anchor) this.#anchors.set(source.anchor, { node, size: this.#size - before });
    return node;
  }

  #follow(name: string, at: string): ConfigNode {
    const anchor = this.#anchors.get(name);
    if (!anchor) throw new ConfigError(`${at}: no anchor above has the name of this alias. ${QUOTE_IT}`);
    this.#size += anchor.size;
    if ((this.#sizeByAlias += anchor.size) <= MAX_VALUES_BY_ALIAS) return anchor.node;
    throw new ConfigError(`${at}: the aliases expand to over ${MAX_VALUES_BY_ALIAS} values. Use fewer.`);
  }

  #entries(map: YAMLMap.Parsed, near: string): Entry[] {
    const own = new Map<string, Entry>();
    const inherited: Entry[] = [];
    for (const pair of map.items) {
      const { at } = this.build(pair.key, near);
      const key = isScalar(pair.key) ? pair.key.source : '?';
      const node = this.build(pair.value, at);
      const earlier = own.get(key);
      if (/^[^\S ]/.test(key))
        throw new ConfigError(`${at}: this is indented with no-break or wide spaces. Use plain ones.`);
      if (key === '<<') inherited.push(...this.#merged(node, at));
      else if (!earlier) own.set(key, { key, at, node });
      else this.problems.push(`${at}: the key ${quote(showKey(key))} is also at ${earlier.at}. Keep one of the two.`);
    }
    const taken = new Set([...own.keys()].map(normalize));
    return [...inherited.filter(({ key }) => !taken.has(normalize(key)) && taken.add(normalize(key))), ...own.values()];
  }

  #merged(node: ConfigNode, at: string): Entry[] {
    return (node.kind === 'list' ? node.items : [node]).flatMap((each) => {
      if (each.kind === 'map') return each.entries;
      this.problems.push(`${at}: << takes a section, or a list of them. Use an alias such as *defaults.`);
      return [];
    });
  }
}
