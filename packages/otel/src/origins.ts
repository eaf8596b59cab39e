// Which trace a span belongs to, and which others it links to.
import {
  type Attributes,
  type Context,
  context,
  isSpanContextValid,
  type Link,
  propagation,
  ROOT_CONTEXT,
  type TextMapGetter,
  trace,
} from '@opentelemetry/api';
import type { Delivery, Message } from 'leveret';
import { deliveryDetails } from './attributes.js';

/** A relay puts it on the message of a schedule that has fired. */
const SCHEDULE = 'x-leveret-schedule';
/** A table with the context in which that schedule's message was prepared. */
const SCHEDULED_IN = 'x-leveret-schedule-context';

/** An AMQP header may hold any type, and a propagator expects text. */
const textHeaders: TextMapGetter<Record<string, unknown>> = {
  keys: (headers) => Object.keys(headers),
  get(headers, key) {
    const value = headers[key];
    return typeof value === 'string' || Buffer.isBuffer(value) ? value.toString() : undefined;
  },
};

export function hasContext(message: Message): boolean {
  return linksTo(creationContext(message)).length > 0;
}

/** The conventions leave a context that the message brings with it as it is. `request` is that of a failed request. */
export function originOfSend(
  message: Message,
  request: Context | undefined,
): { parent: Context; links: Link[]; keepsContext: boolean } {
  const { headers } = message.properties;
  const creation = creationContext(message);
  const links = linksTo(creation);
  if (SCHEDULE in headers && !(SCHEDULED_IN in headers)) {
    // A nightly job must not add to one trace for years, so a firing begins its own.
    const kept = {};
    propagation.inject(creation, kept);
    for (const field of propagation.fields()) delete headers[field];
    headers[SCHEDULED_IN] = kept;
    return { parent: trace.deleteSpan(creation), links, keepsContext: false };
  }
  // A relay sends outside any span, or in the ended one that started it. Its send belongs to the writer's trace.
  const isDetached = links.length > 0 && !trace.getActiveSpan()?.isRecording();
  return { parent: request ?? (isDetached ? creation : context.active()), links, keepsContext: links.length > 0 };
}

/** Never the active context, which is that of whoever happened to open the connection. */
export function originOf(deliveries: readonly Delivery[]): { parent: Context; details: Attributes; links: Link[] } {
  const first = deliveries[0]!;
  if (deliveries.length === 1) {
    const parent = creationContext(first.message);
    return {
      parent,
      details: deliveryDetails(first),
      links: linksTo(parent).concat(linksTo(scheduleContext(first.message))),
    };
  }
  return {
    parent: ROOT_CONTEXT,
    details: { 'messaging.batch.message_count': deliveries.length },
    links: deliveries.flatMap((each) => linksTo(creationContext(each.message), deliveryDetails(each))),
  };
}

function creationContext(message: Message): Context {
  return propagation.extract(ROOT_CONTEXT, message.properties.headers, textHeaders);
}

function scheduleContext({ properties }: Message): Context {
  const kept = properties.headers[SCHEDULED_IN];
  if (typeof kept !== 'object' || kept === null) return ROOT_CONTEXT;
  return propagation.extract(ROOT_CONTEXT, kept as Record<string, unknown>, textHeaders);
}

function linksTo(creation: Context, attributes?: Attributes): Link[] {
  const span = trace.getSpanContext(creation);
  return span && isSpanContextValid(span) ? [{ context: span, attributes }] : [];
}
