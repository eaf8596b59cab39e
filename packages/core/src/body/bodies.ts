import { HeaderNames } from '../message/header-names';
import type { Message } from '../message/message';
import { ConfigError, ConversionError, RabbitError } from '../support/errors';
import { andThen, type MaybePromise } from '../support/maybe-async';
import type { EncryptionOptions, LargeBodyOptions } from './body-options';
import { decodeText } from './decode-text';
import { decrypt, encrypt, keyIdOf } from './envelope';
import { type Key, KeyRing } from './key-ring';
import { ENCRYPTED, innerEncodingOf, isEncrypted, isSealed, isStored, STORED, withLayer, withoutLayer } from './layers';
import { checkBodySize, DEFAULT_LIMITS, type PayloadLimits } from './payload-limits';
import { StoredBodies } from './stored-bodies';

export const DEFAULT_ABOVE = 1024 * 1024;
/** The code of the error for a stored body that reaches an application with no store. */
export const NO_BODY_STORE = 'NO_BODY_STORE';

export interface BodyOptions {
  readonly encryption?: EncryptionOptions;
  readonly largeBodies?: LargeBodyOptions;
  readonly limits?: Partial<PayloadLimits>;
}

/** What was done to a message's body before it was opened. */
export interface Origin {
  readonly key: Key | undefined;
  readonly wasStored: boolean;
}

const ORIGIN = Symbol('origin');
type Opened = Message & { [ORIGIN]?: Origin };

/** Nothing for a message that has come in plain. */
export function originOf(message: Message): Origin | undefined {
  return (message as Opened)[ORIGIN];
}

export function withOrigin(message: Message, origin: Origin | undefined): Message {
  return origin ? Object.defineProperty(message, ORIGIN, { value: origin, configurable: true }) : message;
}

export function notEncrypted(what: string): ConversionError {
  return new ConversionError(`${what} must be encrypted, and is not. Have its sender set encrypted: true.`);
}

/** Encrypts and stores bodies on their way out. Whatever reads a message reverses that through this class. */
export class Bodies {
  static readonly #byOptions = new WeakMap<BodyOptions, Bodies>();

  readonly keys: KeyRing;
  readonly limits: PayloadLimits;
  /** Those for a body that is kept in the store. */
  readonly storedLimits: PayloadLimits;
  readonly #stored: StoredBodies | undefined;
  readonly #above: number;

  /** One for each application, so that it fetches a key once. */
  static of(options: BodyOptions): Bodies {
    return this.#byOptions.get(options) ?? this.#byOptions.set(options, new Bodies(options)).get(options)!;
  }

  constructor({ encryption, largeBodies, limits: given }: BodyOptions) {
    const limits = (this.limits = { ...DEFAULT_LIMITS, ...given });
    const { maxStoredBytes, maxDecompressedBytes } = limits;
    this.storedLimits = {
      ...limits,
      maxBodyBytes: maxStoredBytes,
      maxDecompressedBytes: Math.max(maxStoredBytes, maxDecompressedBytes),
    };
    this.keys = new KeyRing(encryption);
    this.#stored = largeBodies && new StoredBodies(largeBodies, maxStoredBytes);
    this.#above = largeBodies ? Math.min(largeBodies.above ?? DEFAULT_ABOVE, limits.maxBodyBytes) : Infinity;
  }

  get hasStore(): boolean {
    return !!this.#stored;
  }

  /** The key that an opened message was encrypted with. */
  keyOf(message: Message): Key | undefined {
    return originOf(message)?.key;
  }

  limitsOf(message: Message): PayloadLimits {
    return originOf(message)?.wasStored ? this.storedLimits : this.limits;
  }

  /** Encrypts with `key`, or with the current one for `true`. Then it stores the body, if that is large. */
  seal(message: Message, key: Key | boolean): MaybePromise<Message> {
    if (!key || isEncrypted(message.properties)) return this.#store(message);
    if (isStored(message.properties))
      throw new ConfigError('The message is to be encrypted, but its body is stored in plain already.');
    const encrypted = andThen(key === true ? this.keys.current() : key, (own) =>
      encrypt(message.body, own, factsOf(message, message.properties.contentEncoding ?? '')),
    );
    return andThen(encrypted, (body) => this.#store(withLayer(ENCRYPTED, body, message)));
  }

  /** Fetches and decrypts. It leaves the message as it is, and returns that very one if there is nothing to do. */
  open(message: Message): MaybePromise<Message> {
    if (!isSealed(message.properties)) return message;
    if (!isStored(message.properties)) {
      checkBodySize(message.body, this.limits.maxBodyBytes);
      return this.#decrypt(message, false);
    }
    if (!this.#stored)
      throw new RabbitError(
        NO_BODY_STORE,
        "The body is kept in a store. Give this application its sender's largeBodies.store.",
      );
    return this.#stored.get(message.body).then((body) => {
      const fetched = withoutLayer(body, message);
      return isEncrypted(message.properties)
        ? this.#decrypt(fetched, true)
        : withOrigin(fetched, { key: undefined, wasStored: true });
    });
  }

  /** The text of an opened and decompressed body, as a listener reads it. */
  textOf(message: Message): string {
    return decodeText(message);
  }

  #store(message: Message): MaybePromise<Message> {
    if (message.body.length <= this.#above || isStored(message.properties)) return message;
    return this.#stored!.put(message.body).then((reference) => withLayer(STORED, reference, message));
  }

  #decrypt(message: Message, wasStored: boolean): MaybePromise<Message> {
    const { body, properties } = message;
    return andThen(this.keys.get(keyIdOf(body)), (key) =>
      andThen(decrypt(body, key, factsOf(message, innerEncodingOf(properties)), wasStored), (plain) =>
        withOrigin(withoutLayer(plain, message), { key, wasStored }),
      ),
    );
  }
}

/** Whoever could change these could have the body read as something else. */
function factsOf({ properties: { headers, contentType = '' } }: Message, encoding: string): string[] {
  return [String((headers[HeaderNames.typeId] as string | undefined) ?? ''), contentType, encoding];
}
