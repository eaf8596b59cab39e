import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { PayloadClass, PayloadOf, PayloadType } from '../conversion/payload-type';
import type { ExchangeDefinition } from '../topology/definitions';

/** The argument of `defineMessage()`. */
export interface MessageDefinition<
  Type extends PayloadType = PayloadType,
  Reply extends PayloadType | undefined = PayloadType | undefined,
  Key extends string = string,
> {
  /**
   * The name or the definition of the exchange. Listeners and `@Publishes` declare the exchange if this is a
   * definition.
   */
  readonly exchange: string | ExchangeDefinition;
  /** The routing key. A word like `{region}` is replaced with the payload's property of that name. Default: `''`. */
  readonly key?: Key;
  /** The type that the payload is validated against, by both the sender and the consumer. */
  readonly type: Type;
  /** The type that the reply is validated against, if the message is a request. Default: none. */
  readonly reply?: Reply;
  /** The value of the `__TypeId__` header. Default: the `@MessageType` id of the class in `type`. */
  readonly typeId?: string;
  /** Whether it is sent encrypted, and refused in plain text. That includes its reply. Default: false. */
  readonly encrypted?: boolean;
  /** The message's name in the AsyncAPI document. Default: the type id, the name of the class, or the key. */
  readonly name?: string;
  /** The message's description in the AsyncAPI document. Default: none. */
  readonly description?: string;
}

/** Describes where a message is sent and what it contains. Create one with `defineMessage()`. */
export interface MessageContract<
  Input = unknown,
  Payload = unknown,
  ReplyInput = unknown,
  Reply = unknown,
> extends MessageDefinition {
  /** The routing key, with its `{parts}`. */
  readonly key: string;
  /** Type information for the compiler. It has no value at run time. */
  readonly '~types': {
    readonly input: Input;
    readonly payload: Payload;
    readonly replyInput: ReplyInput;
    readonly reply: Reply;
  };
}

/** A contract that has a `reply`. */
export interface RequestContract<
  Input = unknown,
  Payload = unknown,
  ReplyInput = unknown,
  Reply = unknown,
> extends MessageContract<Input, Payload, ReplyInput, Reply> {
  /** The type that the reply is validated against. */
  readonly reply: PayloadType;
}

/** The data properties of a class's instance, at any depth. */
export type DataOf<T> = T extends
  | string
  | number
  | bigint
  | boolean
  | Date
  | Uint8Array
  | ReadonlySet<unknown>
  | ReadonlyMap<unknown, unknown>
  ? T
  : T extends readonly unknown[]
    ? { readonly [K in keyof T]: DataOf<T[K]> }
    : T extends object
      ? {
          [K in keyof T as T[K] extends (...args: never[]) => unknown ? (unknown extends T[K] ? K : never) : K]: DataOf<
            T[K]
          >;
        }
      : T;

/**
 * The type of the payload that you send for a contract or a `type`: a schema's input, or the data properties of a
 * class.
 */
export type InputOf<Type> = Type extends StandardSchemaV1
  ? StandardSchemaV1.InferInput<Type>
  : Type extends MessageContract<infer Input>
    ? Input
    : Type extends StringConstructor | NumberConstructor | BooleanConstructor | ObjectConstructor | typeof Buffer
      ? PayloadOf<Type>
      : Type extends PayloadClass<infer Instance>
        ? DataOf<Instance>
        : unknown;

/** The type that `request()` resolves to for a contract. */
export type ReplyOf<Contract extends MessageContract> = Contract['~types']['reply'];

/**
 * The type that the handler of a contract may return: the input type of the reply, a promise or an
 * Observable of that, or anything if there is no reply.
 */
export type ResultFor<Contract> = [Contract] extends [MessageContract<unknown, unknown, infer ReplyInput>]
  ? unknown extends ReplyInput
    ? unknown
    : | ReplyInput
      | PromiseLike<ReplyInput>
      | { subscribe: unknown; forEach(next: (value: ReplyInput) => void): Promise<void> }
  : unknown;

/**
 * Whether `Contract` is a specific contract. Options that are typed as `ListenerOptions<Type>` infer the widest
 * contract, which says nothing about the payload and so does not count.
 */
export type IsContract<Contract> = [Contract] extends [MessageContract]
  ? MessageContract extends Contract
    ? false
    : true
  : false;

/**
 * The type of the payload that a handler receives. It comes from the contract if there is one, and otherwise from
 * `type`.
 */
export type PayloadFor<Type, Contract> = IsContract<Contract> extends true ? PayloadOf<Contract> : PayloadOf<Type>;

/** The names of the `{parts}` of a key. */
export type KeyParts<Key extends string> = Key extends `${string}{${infer Part}}${infer Rest}`
  ? Part | KeyParts<Rest>
  : never;

/** An input type in which every part of the key is required, even if the payload type makes that property optional. */
export type WithKeyParts<Input, Parts extends string> = [Parts] extends [never]
  ? Input
  : unknown extends Input
    ? Record<Parts, string | number> & (object | Record<string, unknown>)
    : [Input] extends [Record<Parts, string | number>]
      ? Input
      : Input & Record<Parts, string | number>;
