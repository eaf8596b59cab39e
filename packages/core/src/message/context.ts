import { AsyncLocalStorage } from 'node:async_hooks';
import { isDeepStrictEqual } from 'node:util';
import { checkArguments } from '../support/check';
import { ConfigError } from '../support/errors';
import type { Log, LogEvent, LogFacts } from '../support/log';
import type { OptionPath } from '../support/option-path';
import { is, isTable } from '../support/schema';
import { suggest } from '../support/suggest';
import { messageOf, quote } from '../support/text';
import { HeaderNames } from './header-names';
import { readTable, toWireTable, type WireProperties } from './wire';

/** The values of the headers that `propagate` names, such as a tenant and a request id. */
export type MessageContext = Readonly<Record<string, unknown>>;

const NO_CONTEXT: MessageContext = Object.freeze({});

/** One for the process, so that a handler of one application can send through another. It is off until its first use. */
const storage = new AsyncLocalStorage<MessageContext>();

/** These route a message, or describe one message alone. */
const RESERVED = /^(B?CC$|(x-)?leveret-|x-(first|last)-death-|__(Content|Key)TypeId__$)/;

/** Carries the headers that an application names in `propagate` from the current context into its messages, and back. */
export class Propagation {
  readonly #names: readonly string[];

  constructor(names: readonly string[]) {
    this.#names = names;
  }

  /** Nothing for an application that names no header, so that it pays nothing. */
  static of(names: readonly string[] | undefined): Propagation | undefined {
    return names?.length ? new Propagation(names) : undefined;
  }

  /** A new object each time, since pino adds to what its `mixin` returns. */
  get current(): MessageContext {
    return this.#pick(storage.getStore());
  }

  /** The values on which all these messages agree. */
  read(tables: readonly WireProperties['headers'][]): MessageContext {
    const [first, ...others] = tables.map((headers) => readTable(this.#pick(headers)));
    return this.#pick(first, (name) => others.every((other) => isDeepStrictEqual(other[name], first![name])));
  }

  /** For an attempt. What its interceptors have added to the context stays. */
  enter<T>(values: MessageContext, work: () => T): T {
    return storage.run({ ...values, ...storage.getStore() }, work);
  }

  /** Replaces the current context. */
  restore<T>(headers: MessageContext, work: () => T): T {
    return storage.run(this.#pick(headers), work);
  }

  /** Only an entry about one message has a context. The others are about parts that all tenants share. */
  decorate(log: Log): Log {
    const at = (level: 'debug' | 'info' | 'warn' | 'error') => (message: string, facts: LogFacts) => {
      if (!isAboutOneMessage(facts.event)) return storage.run(NO_CONTEXT, log[level], message, facts);
      const context = this.current;
      log[level](message, Object.keys(context).length > 0 ? { ...facts, context } : facts);
    };
    return { ...log, debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
  }

  #pick(table: MessageContext = NO_CONTEXT, isKept?: (name: string) => boolean): Record<string, unknown> {
    const picked: Record<string, unknown> = {};
    for (const name of this.#names)
      if (Object.hasOwn(table, name) && table[name] !== undefined && isKept?.(name) !== false)
        picked[name] = table[name];
    return picked;
  }
}

/** Calls `work` with these values merged over the current context. */
export function withContext<T>(names: readonly string[], values: MessageContext, work: () => T): T {
  if (!isTable(values) || typeof work !== 'function')
    checkArguments('withContext()', [is.code('an object of header values', isTable), values], [is.function, work]);
  for (const name of Object.keys(values)) {
    if (names.includes(name)) continue;
    const advice = names.length > 0 ? suggest(name, names) : `Set the option propagate: [${quote(name)}].`;
    throw new ConfigError(`withContext(): ${quote(name)} is not in propagate. ${advice}`);
  }
  return storage.run({ ...storage.getStore(), ...values, ...asReceived(values) }, work);
}

export function checkPropagated(names: readonly string[] = [], place: OptionPath): void {
  const reserved: string[] = [...Object.values(HeaderNames), '__proto__'];
  for (const [index, name] of names.entries())
    if (reserved.includes(name) || RESERVED.test(name))
      place.at(index).report(`the header ${quote(name)} belongs to Leveret or the broker. Choose another name.`);
}

/** A copy, so that the caller can change its own objects afterwards. */
function asReceived(values: MessageContext): MessageContext {
  try {
    return readTable(toWireTable(values));
  } catch (cause) {
    throw new ConfigError(`withContext(): ${messageOf(cause)}.`, { cause });
  }
}

function isAboutOneMessage(event: LogEvent): boolean {
  return /^(message\.|outbox\.(retried|set-aside)$|subscriber\.failed$)/.test(event);
}
