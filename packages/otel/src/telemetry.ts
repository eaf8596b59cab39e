import { inspect } from 'node:util';
import {
  type Attributes,
  type Context,
  context,
  isSpanContextValid,
  type Link,
  propagation,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type TextMapGetter,
  trace,
} from '@opentelemetry/api';
import {
  type Delivery,
  type Interceptor,
  type Message,
  type Plugin,
  PublishError,
  type RabbitApplication,
  type SendEvent,
  type SendInterceptor,
} from 'leveret';
import { deliveryDetails, Dimensions, errorType, sendDetails, TEMPLATE } from './attributes.js';
import { observed } from './gauges.js';
import { instruments, tracer } from './instruments.js';
import { observeRelay } from './outbox-gauges.js';

/** An AMQP header may hold any type, and a propagator expects text. */
const textHeaders: TextMapGetter<Record<string, unknown>> = {
  keys: (headers) => Object.keys(headers),
  get(headers, key) {
    const value = headers[key];
    return typeof value === 'string' || Buffer.isBuffer(value) ? value.toString() : undefined;
  },
};

/** The two interceptors and the subscriptions that report on one application. */
export class Telemetry implements Plugin {
  readonly name = 'opentelemetry';
  #dimensions = new Dimensions();
  #rabbit: RabbitApplication | undefined;
  /** By correlation id. An error reply is sent just after its handler's async context has ended. */
  readonly #failedRequests = new Map<string | undefined, Context>();

  install(rabbit: RabbitApplication): void {
    const dimensions = (this.#dimensions = new Dimensions(rabbit));
    const failure = (delivery: Delivery, error: unknown) => ({
      ...dimensions.ofProcess([delivery]),
      ...errorType(error),
    });
    this.#rabbit = rabbit;
    rabbit.on('connected', () => {
      observed.set(rabbit, dimensions);
      instruments();
    });
    rabbit.on('retry', ({ delivery, error }) => instruments().retried.add(1, failure(delivery, error)));
    rabbit.on('parked', ({ delivery, error }) => instruments().parked.add(1, failure(delivery, error)));
    rabbit.on('return', ({ exchange, routingKey }) =>
      instruments().returned.add(1, dimensions.ofSend(exchange, routingKey)),
    );
    rabbit.on('prepared', (event) => this.#traceCreation(event));
    rabbit.on('relay', (relay) => {
      observeRelay(relay, dimensions.ofApplication);
      instruments();
    });
  }

  stop(): void {
    observed.delete(this.#rabbit!);
  }

  readonly sendInterceptor: SendInterceptor = async ({ exchange, routingKey, message }, next) => {
    const { headers, correlationId } = message.properties;
    const dimensions = this.#dimensions.ofSend(exchange, routingKey);
    const request = headers['x-leveret-reply'] === 'error' ? this.#failedRequests.get(correlationId) : undefined;
    // The conventions leave a context that the message brings with it as it is.
    const creation = creationContext(message);
    const links = linksTo(creation);
    // A relay sends outside any span, or in the ended one that started it. Its send belongs to the writer's trace.
    const isDetached = links.length > 0 && !trace.getActiveSpan()?.isRecording();
    const parent = request ?? (isDetached ? creation : context.active());
    const kind = links.length > 0 ? SpanKind.CLIENT : SpanKind.PRODUCER;
    const attributes = { ...dimensions, ...sendDetails(exchange, routingKey, message) };
    const span = tracer().startSpan(nameOf('send', dimensions), { kind, attributes, links }, parent);
    const active = trace.setSpan(parent, span);
    if (links.length === 0) propagation.inject(active, headers);
    const start = performance.now();
    let wasOffered = true;
    try {
      await context.with(active, next);
    } catch (error) {
      wasOffered = !(error instanceof PublishError && error.outcome === 'not-sent');
      Object.assign(dimensions, markFailed(span, errorType(error), messageOf(error)));
      throw error;
    } finally {
      const { sent, sendDuration } = instruments();
      if (wasOffered) sent.add(1, dimensions);
      sendDuration.record(secondsSince(start), dimensions, active);
      span.end();
    }
  };

  readonly interceptor: Interceptor = async ({ listenerId, deliveries }, next) => {
    const dimensions = this.#dimensions.ofProcess(deliveries);
    const { parent, details, links } = originOf(deliveries);
    const attributes = { ...dimensions, ...details, 'leveret.listener.id': listenerId };
    const span = tracer().startSpan(
      nameOf('process', dimensions),
      { kind: SpanKind.CONSUMER, attributes, links },
      parent,
    );
    const active = trace.setSpan(parent, span);
    const start = performance.now();
    let failure: Attributes | undefined;
    try {
      const result = await context.with(active, next);
      if (deliveries.every(({ state }) => state === 'nacked'))
        failure = markFailed(span, { 'error.type': 'not_acknowledged' }, 'It was nacked, failed or timed out.');
      return result;
    } catch (error) {
      failure = markFailed(span, errorType(error), messageOf(error));
      this.#keepForErrorReply(deliveries[0]!.message, active);
      throw error;
    } finally {
      const { consumed, processDuration } = instruments();
      for (const delivery of deliveries) consumed.add(1, this.#dimensions.ofProcess([delivery]));
      processDuration.record(secondsSince(start), { ...dimensions, ...failure }, active);
      span.end();
    }
  };

  /** The stored message carries this span's context to the relay and to the handler. */
  #traceCreation({ exchange, routingKey, message }: SendEvent): void {
    if (linksTo(creationContext(message)).length > 0) return;
    const dimensions = this.#dimensions.ofSend(exchange, routingKey, 'create');
    const attributes = { ...dimensions, ...sendDetails(exchange, routingKey, message) };
    const span = tracer().startSpan(nameOf('create', dimensions), { kind: SpanKind.PRODUCER, attributes });
    propagation.inject(trace.setSpan(context.active(), span), message.properties.headers);
    span.end();
  }

  #keepForErrorReply({ properties: { replyTo, correlationId } }: Message, active: Context): void {
    if (!replyTo || !correlationId) return;
    this.#failedRequests.set(correlationId, active);
    setImmediate(() => this.#failedRequests.delete(correlationId));
  }
}

/** Never the active context, which is that of whoever happened to open the connection. */
function originOf(deliveries: readonly Delivery[]): { parent: Context; details: Attributes; links: Link[] } {
  const first = deliveries[0]!;
  if (deliveries.length === 1) {
    const parent = creationContext(first.message);
    return { parent, details: deliveryDetails(first), links: linksTo(parent) };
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

function linksTo(creation: Context, attributes?: Attributes): Link[] {
  const span = trace.getSpanContext(creation);
  return span && isSpanContextValid(span) ? [{ context: span, attributes }] : [];
}

function messageOf(error: unknown): string {
  // Node reports a refused connection to a host with several addresses this way.
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
  const message = typeof error === 'string' ? error : (error as { message?: unknown } | null | undefined)?.message;
  return typeof message === 'string' ? message : inspect(error, { breakLength: Infinity });
}

function markFailed(span: Span, type: Attributes, message: string): Attributes {
  span.setAttributes(type).setStatus({ code: SpanStatusCode.ERROR, message });
  return type;
}

function nameOf(operation: string, dimensions: Attributes): string {
  return TEMPLATE in dimensions ? `${operation} ${String(dimensions[TEMPLATE])}` : operation;
}

function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}
