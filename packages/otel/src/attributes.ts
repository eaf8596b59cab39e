import type { Attributes } from '@opentelemetry/api';
import { type Delivery, type Message, type RabbitAdmin, type RabbitApplication, RabbitError } from 'leveret';

export const TEMPLATE = 'messaging.destination.template';

const DEFAULT_EXCHANGE = 'amq.default';
const TEMPORARY = '(temporary)';
const MAX_QUEUES = 1000;

/** The attributes that have few values, and so are fit for metrics and for the names of spans. */
export class Dimensions {
  readonly #admin: RabbitAdmin | undefined;
  readonly #shared: Attributes;
  /** To make them takes as long as to record a metric. */
  readonly #byQueue = new Map<string, Attributes>();

  constructor(application?: RabbitApplication) {
    this.#admin = application?.admin;
    // Of several nodes, the one that a message went through is not known here.
    const [only, other] = application?.nodes ?? [];
    const server = only && !other && { 'server.address': only.host, 'server.port': only.port };
    this.#shared = { 'messaging.system.name': 'rabbitmq', ...server };
  }

  /** A key may hold an id. So may the name of a queue that is not ours, such as that of a caller's replies. */
  ofSend(exchange: string, routingKey: string, operation: 'send' | 'create' = 'send'): Attributes {
    const queue = !exchange && this.#admin?.queueDefinition(routingKey) ? this.#queue(routingKey) : DEFAULT_EXCHANGE;
    return this.#of(operation, exchange || queue);
  }

  get ofApplication(): Attributes {
    return this.#shared;
  }

  ofProcess(deliveries: readonly Delivery[]): Attributes {
    return deliveries.length === 1
      ? this.#ofQueue(deliveries[0]!.queue)
      : this.ofQueues(deliveries.map(({ queue }) => queue));
  }

  ofQueues(queues: readonly string[]): Attributes {
    return queues.every((queue) => queue === queues[0]) ? this.#ofQueue(queues[0]!) : this.#of('process', undefined);
  }

  #ofQueue(name: string): Attributes {
    // Temporary queues come and go.
    if (this.#byQueue.size > MAX_QUEUES) this.#byQueue.clear();
    if (!this.#byQueue.has(name)) this.#byQueue.set(name, this.#of('process', this.#queue(name)));
    return this.#byQueue.get(name)!;
  }

  #of(operation: 'send' | 'create' | 'process', template: string | undefined): Attributes {
    const attributes: Attributes = Object.assign({}, this.#shared);
    attributes['messaging.operation.name'] = attributes['messaging.operation.type'] = operation;
    if (template) attributes[TEMPLATE] = template;
    return attributes;
  }

  #queue(name: string): string {
    const queue = this.#admin?.queueDefinition(name);
    return queue?.exclusive || queue?.autoDelete ? TEMPORARY : name;
  }
}

export function sendDetails(exchange: string, routingKey: string, message: Message): Attributes {
  return details([exchange, routingKey], routingKey, message);
}

export function deliveryDetails(delivery: Delivery): Attributes {
  const { exchange, routingKey, queue, message, attempt, deliveryTag, offset, partition } = delivery;
  const attributes = details([exchange, routingKey, queue === routingKey ? '' : queue], routingKey, message);
  attributes['rabbitmq.message.delivery_tag'] = deliveryTag;
  attributes['leveret.delivery.attempt'] = attempt;
  if (offset !== undefined) attributes['leveret.delivery.offset'] = offset;
  if (partition !== undefined) attributes['messaging.destination.partition.id'] = String(partition);
  return attributes;
}

/** By its class, since the `name` of a thrown object could be anything. Leveret's own keep theirs in a minified bundle. */
export function errorType(error: unknown): Attributes {
  if (error instanceof RabbitError) return { 'error.type': error.name };
  const isError = Object.prototype.toString.call(error) === '[object Error]' || error instanceof Error;
  return { 'error.type': (isError && (error as Error).constructor.name) || '_OTHER' };
}

function details(destination: readonly string[], routingKey: string, { properties }: Message): Attributes {
  const { messageId, correlationId } = properties;
  const attributes: Attributes = {
    'messaging.destination.name': destination.filter(Boolean).join(':') || DEFAULT_EXCHANGE,
  };
  // By assignment, since a spread takes many times as long.
  if (routingKey) attributes['rabbitmq.destination.routing_key'] = routingKey;
  if (messageId) attributes['messaging.message.id'] = messageId;
  if (correlationId) attributes['messaging.message.conversation_id'] = correlationId;
  return attributes;
}
