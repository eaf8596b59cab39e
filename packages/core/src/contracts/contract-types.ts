import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { PayloadClass, PayloadOf, PayloadType } from '../conversion/payload-type';
import type { ExchangeDefinition } from '../topology/definitions';

/** What `defineMessage` takes. */
export interface MessageDefinition<
  Type extends PayloadType = PayloadType,
  Reply extends PayloadType | undefined = PayloadType | undefined,
  Key extends string = string,
> {
  /** A name, or a definition, which a listener and `@Publishes` declare. */
  readonly exchange: string | ExchangeDefinition;
  /** The routing key. A word like `{region}` is filled from the payload's property of that name. Default: `''`. */
  readonly key?: Key;
  /** What the payload is checked by, on both sides. */
  readonly type: Type;
  /** What the reply is checked by, if the message is a request. Default: none. */
  readonly reply?: Reply;
  /** Its `__TypeId__`. Default: the id that `@MessageType` gave the class in `type`. */
  readonly typeId?: string;
  /** For the AsyncAPI document. Default: the type id, the name of the class, or the key. */
  readonly name?: string;
  /** For the AsyncAPI document. Default: none. */
  readonly description?: string;
}

/** Where a message goes and what it holds. `defineMessage` makes one. */
export interface MessageContract<
  Input = unknown,
  Payload = unknown,
  ReplyInput = unknown,
  Reply = unknown,
> extends MessageDefinition {
  /** The routing key, with its `{parts}`. */
  readonly key: string;
  /** For the compiler alone. It has no value at run time. */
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
  /** What the reply is checked by. */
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

/** What is sent for a contract or a `type`: a schema's input, or the data properties of a class. */
export type InputOf<Type> = Type extends StandardSchemaV1
  ? StandardSchemaV1.InferInput<Type>
  : Type extends MessageContract<infer Input>
    ? Input
    : Type extends StringConstructor | NumberConstructor | BooleanConstructor | ObjectConstructor | typeof Buffer
      ? PayloadOf<Type>
      : Type extends PayloadClass<infer Instance>
        ? DataOf<Instance>
        : unknown;

/** What `request` gives for a contract. */
export type ReplyOf<Contract extends MessageContract> = Contract['~types']['reply'];

/** What the handler of a contract may return: its reply's input, or anything if it has no reply. */
export type ResultFor<Contract> = [Contract] extends [MessageContract<unknown, unknown, infer ReplyInput>]
  ? unknown extends ReplyInput
    ? unknown
    : ReplyInput | PromiseLike<ReplyInput>
  : unknown;

/** Options that are typed as `ListenerOptions<Type>` give the widest contract, which says nothing of the payload. */
export type IsContract<Contract> = [Contract] extends [MessageContract]
  ? MessageContract extends Contract
    ? false
    : true
  : false;

/** The payload that a handler gets: that of its contract if it has one, else that of its `type`. */
export type PayloadFor<Type, Contract> = IsContract<Contract> extends true ? PayloadOf<Contract> : PayloadOf<Type>;

/** The names of the `{parts}` of a key. */
export type KeyParts<Key extends string> = Key extends `${string}{${infer Part}}${infer Rest}`
  ? Part | KeyParts<Rest>
  : never;

/** An input that has every part of its key, even one that its type calls optional. */
export type WithKeyParts<Input, Parts extends string> = [Parts] extends [never]
  ? Input
  : unknown extends Input
    ? Record<Parts, string | number> & (object | Record<string, unknown>)
    : [Input] extends [Record<Parts, string | number>]
      ? Input
      : Input & Record<Parts, string | number>;

/** `unknown` if the input has a property for each part of the key, and else a type that no definition fits. */
export type HasKeyParts<Input, Parts extends string> = unknown extends Input
  ? unknown
  : [Exclude<Parts, keyof Input>] extends [never]
    ? unknown
    : { 'the type lacks this part of the key': Exclude<Parts, keyof Input> };
