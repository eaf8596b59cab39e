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
}

/** The `x-leveret` of an operation: which messages it is about. AsyncAPI has no words for most of this. */
export interface Addressing {
  /** How its messages travel: its contract's route, or the bindings of its queue. */
  readonly routes: readonly Route[];
  readonly typeIds: readonly string[];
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
}

/** One kind of message that an application sends, or that one handler receives from one queue. */
export interface Use extends Addressing {
  readonly action: 'send' | 'receive';
  readonly name: string;
  readonly payload: Schema;
  readonly reply?: Schema;
}
