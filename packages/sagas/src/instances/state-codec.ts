import { messageOf, quote } from '#internal';
import { JsonMessageConverter, Message, NonRetryableError, validatePayload, ValidationError } from 'leveret';
import type { SagaDefinition } from '../define-saga.js';
import type { InstanceRecord } from './record.js';
import { UnreadProperties } from './unread-properties.js';

export const MAX_STATE_BYTES = 256 * 1024;

const converter = new JsonMessageConverter({ bigIntegers: 'bigint' });

/** Turns a saga's state into the JSON that is stored, and back. */
export class StateCodec {
  /** That of the states which it writes. */
  readonly version: number;
  readonly #definition: SagaDefinition;

  constructor(definition: SagaDefinition) {
    this.#definition = definition;
    this.version = (definition.upgrades?.length ?? 0) + 1;
  }

  /** Upgrades the state of a started instance, and validates it. */
  async read({ state, version }: InstanceRecord): Promise<unknown> {
    const { name, upgrades = [], state: type } = this.#definition;
    let data = parse(state!);
    for (const upgrade of upgrades.slice(version - 1))
      data = parse(stringify(await upgrade(data as Record<string, unknown>)));
    return validatePayload(data, type).catch((cause: unknown) => {
      const advice = 'If its type has changed, add a function to upgrades.';
      throw new Error(`The stored state of the saga ${quote(name)} cannot be read. ${advice} ${messageOf(cause)}`, {
        cause,
      });
    });
  }

  /** Nothing for an older version, since an upgrade removes what the new type does not read. */
  unreadOf(record: InstanceRecord, state: unknown): UnreadProperties | undefined {
    if (record.version !== this.version) return undefined;
    const read = stringify(state);
    const unread = read === record.state ? undefined : new UnreadProperties(state, parse(record.state!), parse(read));
    return unread?.isEmpty ? undefined : unread;
  }

  /** Resolves to nothing if the state cannot be stored without erasing some of the `unread` properties. */
  async write(state: unknown, unread: UnreadProperties | undefined): Promise<string | undefined> {
    const text = await this.#toValidJson(state);
    if (!unread) return text;
    const written = parse(text);
    if (!unread.restore(state, written)) return undefined;
    // The handler may have changed to another variant of the state, which refuses them.
    const whole = stringify(written);
    return validatePayload(written, this.#definition.state).then(
      () => whole,
      () => undefined,
    );
  }

  /** For showing an instance, which must work for any row. */
  async readOrAsStored(record: InstanceRecord): Promise<unknown> {
    if (record.state === null) return null;
    return record.version > this.version ? parse(record.state) : this.read(record).catch(() => parse(record.state!));
  }

  /** Rejects unless the next step would read the same state. */
  async #toValidJson(state: unknown): Promise<string> {
    const { name, state: type } = this.#definition;
    try {
      const text = stringify(this.#asInstance(state));
      if (Buffer.byteLength(text) > MAX_STATE_BYTES)
        throw new RangeError(
          `It has over ${MAX_STATE_BYTES / 1024} KiB as JSON. Keep large data in a table of your own.`,
        );
      const readBack = stringify(await validatePayload(parse(text), type));
      if (readBack === text) return text;
      // A type may add defaults, or tidy a value.
      const lost = lostProperty(parse(text), parse(readBack));
      if (lost !== undefined)
        throw new TypeError(`Its type would drop the property ${quote(lost)}. Add that to the type.`);
      if (stringify(await validatePayload(parse(readBack), type)) === readBack) return readBack;
      throw new TypeError('Its type changes it each time that it is read. Remove the transform from the type.');
    } catch (cause) {
      const advice =
        cause instanceof ValidationError
          ? '. It is validated as JSON, so a date needs a type such as z.coerce.date().'
          : '';
      throw new NonRetryableError(
        `The state of the saga ${quote(name)} cannot be stored. ${messageOf(cause)}${advice}`,
        {
          cause,
        },
      );
    }
  }

  /** A class may write its properties under other names. */
  #asInstance(state: unknown): unknown {
    const type = this.#definition.state;
    const isPlain = typeof state === 'object' && state !== null && Object.getPrototypeOf(state) === Object.prototype;
    return isPlain && typeof type === 'function' && !('~standard' in type)
      ? { __proto__: type.prototype as object, ...state }
      : state;
  }
}

function stringify(value: unknown): string {
  if (value === undefined)
    throw new TypeError('It is undefined. A start handler and an upgrade must return the state.');
  const { body, properties } = converter.toMessage(value, { headers: {} });
  if (properties.contentType !== 'application/json') throw new TypeError('It is bytes, and must be JSON.');
  return body.toString();
}

function parse(text: string): unknown {
  return converter.fromMessage(new Message(Buffer.from(text)));
}

function lostProperty(before: unknown, after: unknown): string | undefined {
  if (typeof before !== 'object' || before === null || typeof after !== 'object' || after === null) return undefined;
  for (const [name, value] of Object.entries(before)) {
    const lost = Object.hasOwn(after, name) ? lostProperty(value, Reflect.get(after, name)) : name;
    if (lost !== undefined) return lost;
  }
  return undefined;
}
