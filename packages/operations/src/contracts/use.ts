import type { dryRead } from '#internal';
import type { BaseApplicationOptions, PayloadType } from 'leveret';
import type { Schema } from './schema-node.js';

/** The version of Leveret's extensions in an AsyncAPI document. */
export const FORMAT = 1;

export interface Route {
  readonly exchange: string;
  /** With `*` for each part. */
  readonly key: string;
  /** Missing for an exchange that the application does not define. */
  readonly exchangeType?: string;
  /** Those of a binding, such as the headers that it matches. */
  readonly arguments?: unknown;
  /** For a binding between exchanges: the one that it feeds. */
  readonly to?: string;
}

/** The `x-leveret` of an operation: which messages it is about. AsyncAPI has no words for most of this. */
export interface Addressing {
  /** How its messages travel: its contract's route, or the bindings of its queue. */
  readonly routes: readonly Route[];
  readonly typeIds: readonly string[];
  /** The bindings between exchanges that lead to its queue, or on from the exchange that it is sent to. */
  readonly links?: readonly Route[];
  /** Missing in a document of release 0.2, which also has no `links`, `sendTo` or content types. */
  readonly conversion?: Conversion;
  /** For a handler with a `@SendTo`. */
  readonly sendTo?: Route;
  /** For a sender: its key, with the names of the parts. */
  readonly keyTemplate?: string;
  /** For a handler. Missing if its queue is temporary. */
  readonly queue?: string;
  /** There if that queue is a stream. A named reader has the queue in which it parks, if it does. */
  readonly stream?: { readonly reader?: string; readonly parkingQueue?: string };
  /** For a handler with a contract: all the bindings of its queue. */
  readonly bindings?: readonly Route[];
  /** For a handler: whether it takes `all` of its queue, those that are `selected`, or those and the `rest`. */
  readonly takes?: 'all' | 'selected' | 'rest';
  /** For a handler that does not take all: the patterns that select it. */
  readonly keys?: readonly string[];
  /** Whether a type id selects it whatever the key is. */
  readonly isSelectedByTypeId?: boolean;
  /** On the first operation of a listener that stores data, as a saga does. */
  readonly state?: {
    readonly listener: string;
    readonly version: number;
    readonly schema: Schema;
    readonly names?: readonly string[] | undefined;
  };
}

/** What stands between the bytes and the types. */
export interface Conversion {
  /** In words. */
  readonly converter: string;
  /** The user's code among it, each as a phrase. */
  readonly unchecked?: readonly string[];
  readonly rejectsUnknown?: boolean;
  /** It sends encrypted, or refuses plain text. */
  readonly encrypted?: boolean;
  readonly limits?: object;
}

export interface Body {
  /** For a body that the application reads, what it accepts. Otherwise what it may send. */
  readonly schema: Schema;
  readonly contentType?: string;
}

/** One kind of message that an application sends, or that one handler receives from one queue. */
export interface Use extends Addressing {
  /** That of its operation. */
  readonly id: string;
  readonly action: 'send' | 'receive';
  readonly name: string;
  readonly payload: Body;
  readonly reply?: Body;
}

/** The settings with which a listener or the template reads a body. */
export type Reader = Omit<Parameters<typeof dryRead>[1], 'handlers'> & Pick<BaseApplicationOptions, 'limits'>;

/** A body of the application that is loaded, whose type can be run. */
export interface LiveBody extends Body {
  readonly type: PayloadType | undefined;
  /** Missing for a body that the application writes. */
  readonly reader?: Reader;
}

export interface LiveUse extends Use {
  readonly payload: LiveBody;
  readonly reply?: LiveBody;
}

export type Part = 'payload' | 'reply';
export type Direction = 'read' | 'written';

export function directionOf(action: Use['action'], part: Part): Direction {
  return (action === 'receive') === (part === 'payload') ? 'read' : 'written';
}
