import { bigintsAsText, describeContract, type Handler, jsonSchemaOf, type QueuePlan } from '#internal';
import type { MessageContract, PayloadType } from 'leveret';
import type { SetUp } from '../set-up.js';
import { nodesOf, type SchemaNode } from './schema-node.js';
import { type Addressing, FORMAT, type Route } from './use.js';

interface Ref {
  readonly $ref: string;
}

/** Where a message is to be found: its channel, and its entry there. */
interface Place {
  readonly channel: Ref;
  readonly messages: readonly Ref[];
}

/** What an application sends and receives, as AsyncAPI 3. It names no server, so it is the same in every environment. */
export function asyncApiOf(setUp: SetUp, { title = 'Messages', version = '1.0.0' } = {}): object {
  const writer = new Writer(setUp);
  for (const contract of setUp.publishes) writer.addSend(contract);
  for (const { id, plans, handlers } of setUp.listeners)
    for (const plan of plans) for (const handler of handlers) writer.addReceive(id, plan, handler);
  return { asyncapi: '3.0.0', info: { title, version }, 'x-leveret-format': FORMAT, ...writer.parts };
}

class Writer {
  readonly #setUp: SetUp;
  readonly #channels = new Map<string, object>();
  readonly #operations = new Map<string, object>();
  readonly #messages = new Map<string, object>();
  readonly #contracts = new Map<MessageContract, Place & { reply?: Place }>();

  constructor(setUp: SetUp) {
    this.#setUp = setUp;
  }

  get parts() {
    return {
      channels: Object.fromEntries(this.#channels),
      operations: Object.fromEntries(this.#operations),
      components: { messages: Object.fromEntries(this.#messages) },
    };
  }

  addSend(contract: MessageContract): void {
    const { name, typeIds } = describeContract(contract);
    this.#addOperation(`send.${name}`, 'send', this.#placeOf(contract), {
      routes: [this.#routeOf(contract)],
      typeIds: typeIds.slice(0, 1),
      keyTemplate: contract.key,
    });
  }

  addReceive(listenerId: string, plan: QueuePlan, { contract, type, selector }: Handler): void {
    const queue = hasTemporaryQueue(plan) ? undefined : plan.name;
    const stream = plan.stream && {
      reader: plan.stream.reader,
      parkingQueue: plan.parks ? plan.parkingName : undefined,
    };
    const described = contract && describeContract(contract);
    const name = described?.name ?? [listenerId, selector?.method ?? []].flat().join('.');
    const place = contract
      ? this.#placeOf(contract)
      : this.#addChannel(name, type, { address: addressOf(queue ?? ''), bindings: queueBinding(plan) });
    // What is read from a stream is never answered.
    this.#addOperation(
      `receive.${name}`,
      'receive',
      { ...place, ...(stream && { reply: undefined }) },
      {
        queue,
        stream,
        routes: contract ? [this.#routeOf(contract)] : this.#routesTo(plan.name),
        bindings: contract && this.#routesTo(plan.name),
        typeIds: selector?.typeIds ?? described?.typeIds ?? [],
        takes: !selector ? 'all' : selector.isDefault ? 'rest' : 'selected',
        ...(selector && { keys: selector.keys, isSelectedByTypeId: !contract }),
      },
    );
  }

  #addOperation(name: string, action: string, place: Place, addressing: Addressing): void {
    const { queue, stream } = addressing;
    const reader = stream?.reader === undefined ? '' : `, as the reader ${stream.reader}`;
    const summary = queue && `From the ${stream ? 'stream' : 'queue'} ${queue}${reader}`;
    this.#operations.set(freeId(name, this.#operations), { action, summary, ...place, 'x-leveret': addressing });
  }

  #placeOf(contract: MessageContract): Place {
    const known = this.#contracts.get(contract);
    if (known) return known;
    const { name, typeIds, exchange, parts } = describeContract(contract);
    const address = addressOf(contract.key, parts);
    // With @Expose, a property has another name in the payload.
    const fields = (jsonSchemaOf(contract.type) as SchemaNode).properties ?? {};
    const parameters = parts.map(
      (part) => [part, part in fields ? { location: `$message.payload#/${part}` } : {}] as const,
    );
    const { type, durable, autoDelete } = this.#setUp.own.exchanges.get(exchange) ?? {};
    // The binding knows no other types, and wants a name.
    const isKnown = exchange !== '' && ['topic', 'direct', 'fanout', 'headers'].includes(type ?? 'topic');
    const channel = {
      address,
      parameters: address !== null && parts.length > 0 ? Object.fromEntries(parameters) : undefined,
      bindings: isKnown
        ? amqp({ is: 'routingKey', exchange: { name: exchange, type, durable, autoDelete } })
        : undefined,
    };
    const headers = typeIds[0] && { type: 'object', properties: { __TypeId__: { type: 'string', enum: typeIds } } };
    const place = {
      ...this.#addChannel(name, contract.type, channel, { description: contract.description, headers }),
      reply: contract.reply && this.#addChannel(`${name}.reply`, contract.reply, { address: null }),
    };
    this.#contracts.set(contract, place);
    return place;
  }

  #addChannel(name: string, type: PayloadType | undefined, channel: object, details?: object): Place {
    const id = freeId(name, this.#channels);
    const message = `#/components/messages/${id}`;
    this.#messages.set(id, { name, ...details, payload: schemaAt(`${message}/payload`, type) });
    this.#channels.set(id, { ...channel, messages: { [id]: { $ref: message } } });
    return { channel: { $ref: `#/channels/${id}` }, messages: [{ $ref: `#/channels/${id}/messages/${id}` }] };
  }

  #routeOf(contract: MessageContract): Route {
    const { exchange, pattern } = describeContract(contract);
    return this.#route(exchange, pattern);
  }

  #routesTo(queue: string): Route[] {
    const { bindings } = this.#setUp.own.all();
    return bindings
      .filter(({ target, destination }) => target === 'queue' && destination === queue)
      .map(({ source, key, arguments: table }) => ({
        ...this.#route(source, key),
        arguments: Object.keys(table).length > 0 ? asJson(table) : undefined,
      }));
  }

  #route(exchange: string, key: string): Route {
    return { exchange, key, exchangeType: this.#setUp.own.exchanges.get(exchange)?.type };
  }
}

function asJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, bigintsAsText));
}

function schemaAt(pointer: string, type: PayloadType | undefined): SchemaNode {
  const schema = asJson(jsonSchemaOf(type)) as SchemaNode;
  for (const node of nodesOf(schema)) {
    if (node.$ref?.startsWith('#')) node.$ref = pointer + node.$ref.slice(1);
    // A default may come from the clock or from chance, and the document must be the same each time.
    Reflect.deleteProperty(node, 'default');
  }
  return schema;
}

/** AsyncAPI reads an address as a URL's template. Null stands for one that it cannot hold. */
function addressOf(text: string, parts: readonly string[] = []): string | null {
  const fits = parts.length > 0 ? parts.every((part) => /^[\w-]+$/.test(part)) : !/[{}]/.test(text);
  return fits && /^[^?#]+$/.test(text) ? text : null;
}

/** The plan of a reader with no name is temporary too, but its stream is not. */
function hasTemporaryQueue({ isTemporary, stream }: QueuePlan): boolean {
  return isTemporary && !stream;
}

function queueBinding(plan: QueuePlan): object | undefined {
  const { durable, exclusive, autoDelete } = plan.declaration ?? {};
  return hasTemporaryQueue(plan)
    ? undefined
    : amqp({ is: 'queue', queue: { name: plan.name, durable, exclusive, autoDelete } });
}

function amqp(binding: object): object {
  return { amqp: { ...binding, bindingVersion: '0.3.0' } };
}

function freeId(name: string, taken: ReadonlyMap<string, unknown>): string {
  const base = name.replace(/[^\w.-]+/g, '_').replace(/^(?=x-|__)/, 'm');
  let id = base;
  for (let number = 2; taken.has(id); number++) id = `${base}-${number}`;
  return id;
}
