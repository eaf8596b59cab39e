import { inspect } from 'node:util';
import {
  type Attributes,
  type Context,
  context,
  propagation,
  type Span,
  SpanKind,
  SpanStatusCode,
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
  ConflictError,
} from 'leveret';
import { Dimensions, errorType, sendDetails, TEMPLATE } from './attributes.js';
import { observed } from './gauges.js';
import { instruments, tracer } from './instruments.js';
import { hasContext, originOf, originOfSend } from './origins.js';
import { observeRelay } from './outbox-gauges.js';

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
    const { parent, links, keepsContext } = originOfSend(message, request);
    const kind = keepsContext ? SpanKind.CLIENT : SpanKind.PRODUCER;
    const attributes = Object.assign(sendDetails(exchange, routingKey, message), dimensions);
    const span = tracer().startSpan(nameOf('send', dimensions), { kind, attributes, links }, parent);
    const active = trace.setSpan(parent, span);
    if (!keepsContext) propagation.inject(active, headers);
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
      // A member of a producer batch has its id only now.
      const { messageId } = message.properties;
      if (messageId) span.setAttribute('messaging.message.id', messageId);
      if (wasOffered) sent.add(1, dimensions);
      sendDuration.record(secondsSince(start), dimensions, active);
      span.end();
    }
  };

  readonly interceptor: Interceptor = async ({ listenerId, deliveries }, next) => {
    const dimensions = this.#dimensions.ofProcess(deliveries);
    const { parent, details, links } = originOf(deliveries);
    const attributes = Object.assign(details, dimensions);
    attributes['leveret.listener.id'] = listenerId;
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
        failure = markFailed(
          span,
          { 'error.type': 'not_acknowledged' },
          'The message was nacked, failed or timed out.',
        );
      return result;
    } catch (error) {
      if (error instanceof ConflictError) throw error;
      failure = markFailed(span, errorType(error), messageOf(error));
      this.#keepForErrorReply(deliveries[0]!.message, active);
      throw error;
    } finally {
      const { consumed, processDuration } = instruments();
      for (const delivery of deliveries) consumed.add(1, this.#dimensions.ofProcess([delivery]));
      processDuration.record(secondsSince(start), failure ? { ...dimensions, ...failure } : dimensions, active);
      span.end();
    }
  };

  /** The stored message carries this span's context to the relay and to the handler. */
  #traceCreation({ exchange, routingKey, message }: SendEvent): void {
    if (hasContext(message)) return;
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
