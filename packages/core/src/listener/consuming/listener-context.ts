import type { LinkSource } from '../../connection/connection';
import type { MessageConverter } from '../../conversion/message-converter';
import type { PayloadLimits } from '../../conversion/payload-limits';
import type { DelayRouter } from '../../delay/delay-router';
import type { Delivery } from '../../message/delivery';
import type { Publisher } from '../../publishing/publisher';
import type { Emits } from '../../support/emitter';
import type { Logger } from '../../support/logger';
import type { Sender } from '../../template/sender';
import type { Topology } from '../../topology/topology';
import type { Interceptor } from '../options/listener-options';

export interface FailureEvent {
  readonly listenerId: string;
  readonly delivery: Delivery;
  readonly error: unknown;
}

export interface ListenerEvents {
  /** A failed message will be tried again after `delay` milliseconds. */
  retry: FailureEvent & { readonly delay: number };
  /** A failed message is safe in the parking queue `queue`. */
  parked: FailureEvent & { readonly queue: string };
}

/** What all the listeners of an application share. */
export interface ListenerContext {
  readonly topology: Topology;
  readonly publishing: LinkSource;
  /** Apart from the template's, so that a full send buffer holds up no retry or parking. */
  readonly copies: Publisher;
  readonly delays: DelayRouter;
  /** For replies. */
  readonly sender: Sender;
  readonly converter: MessageConverter;
  readonly interceptors: readonly Interceptor[];
  readonly limits: PayloadLimits;
  readonly logger: Required<Logger>;
  readonly events: Emits<ListenerEvents>;
}
