import type { Observed, ReceivedDelivery } from '#internal';
import type { Attributes } from '@opentelemetry/api';
import type { Delivery, Message } from 'leveret';

export const TEMPLATE = 'messaging.destination.template';

const DEFAULT_EXCHANGE = 'amq.default';
const TEMPORARY = '(temporary)';

/** The attributes that have few values, and so are fit for metrics and for the names of spans. */
export class Dimensions {
  readonly #registry: Observed['registry'] | undefined;
  readonly #shared: Attributes;

  constructor(application?: Observed) {
    this.#registry = application?.registry;
    // Of several nodes, the one that a message went through is not known here.
    const [only, other] = application?.endpoints ?? [];
    const server = only && !other && { 'server.address': only.host, 'server.port': only.port };
    this.#shared = { 'messaging.system.name': 'rabbitmq', ...server };
  }

  /** A key may hold an id. So may the name of a queue that is not ours, such as that of a caller's replies. */
  ofSend(exchange: string, routingKey: string): Attributes {
    const queue = this.#registry?.queues.has(routingKey) ? this.#queue(routingKey) : DEFAULT_EXCHANGE;
    return this.#of('send', exchange || queue);
  }

  ofProcess(deliveries: readonly Delivery[]): Attributes {
    const { queue } = deliveries[0]!;
    return this.#of('process', deliveries.every((each) => each.queue === queue) ? this.#queue(queue) : undefined);
  }

  #of(operation: string, template: string | undefined): Attributes {
    return {
      ...this.#shared,
      'messaging.operation.name': operation,
      'messaging.operation.type': operation,
      ...(template && { [TEMPLATE]: template }),
    };
  }

  #queue(name: string): string {
    const queue = this.#registry?.queues.get(name);
    return queue?.exclusive || queue?.autoDelete ? TEMPORARY : name;
  }
}

export function sendDetails(exchange: string, routingKey: string, message: Message): Attributes {
  return details([exchange, routingKey], routingKey, message);
}

export function deliveryDetails(delivery: Delivery): Attributes {
  const { exchange, routingKey, queue, message, attempt, envelope } = delivery as ReceivedDelivery;
  return {
    ...details([exchange, routingKey, queue === routingKey ? '' : queue], routingKey, message),
    'rabbitmq.message.delivery_tag': envelope.tag,
    'leveret.delivery.attempt': attempt,
  };
}

/** By its class, since the `name` of a RemoteError or of a thrown object could be anything. */
export function errorType(error: unknown): Attributes {
  const isError = Object.prototype.toString.call(error) === '[object Error]' || error instanceof Error;
  return { 'error.type': (isError && (error as Error).constructor.name) || '_OTHER' };
}

function details(destination: readonly string[], routingKey: string, { properties }: Message): Attributes {
  const { messageId, correlationId } = properties;
  return {
    'messaging.destination.name': destination.filter(Boolean).join(':') || DEFAULT_EXCHANGE,
    ...(routingKey && { 'rabbitmq.destination.routing_key': routingKey }),
    ...(messageId && { 'messaging.message.id': messageId }),
    ...(correlationId && { 'messaging.message.conversation_id': correlationId }),
  };
}
