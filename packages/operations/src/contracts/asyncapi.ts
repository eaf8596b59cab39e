import { bigintsAsText, describeContract, type Handler, jsonSchemaOf, type QueuePlan } from '#internal';
import type { MessageContract, PayloadType } from 'leveret';
import type { SetUp } from '../set-up.js';
import { contentTypeOf, conversionOf } from './conversion.js';
import { usesIn } from './read-asyncapi.js';
import { samplesOf } from './samples.js';
import { nodesOf, type SchemaNode } from './schema-node.js';
import {
  type Addressing,
  directionOf,
  FORMAT,
  type LiveUse,
  type Part,
  type Reader,
  type Route,
  type Use,
} from './use.js';

interface Ref {
  readonly $ref: string;
}

/** Where a message is to be found: its channel, and its entry there. */
interface Place {
  readonly channel: Ref;
  readonly messages: readonly Ref[];
}

/** The types of an operation, and the settings that it reads with. */
interface Source {
  readonly action: Use['action'];
  readonly payload: PayloadType | undefined;
  readonly reply?: PayloadType;
  readonly reader: Reader;
}

/** What an application sends and receives, as AsyncAPI 3. It names no server, so it is the same in every environment. */
export function asyncApiOf(setUp: SetUp, info?: { title?: string; version?: string }): object {
  return new Writer(setUp).document(info);
}

/** The operations of that document as a comparison reads them, each with its real types. */
export function liveUsesOf(setUp: SetUp): LiveUse[] {
  const writer = new Writer(setUp);
  return usesIn(JSON.stringify(writer.document())).map((use) => {
    const source = writer.sources.get(use.id)!;
    const live = (part: Part) => ({ ...use[part]!, type: source[part], reader: readerOf(source, part) });
    return { ...use, payload: live('payload'), reply: use.reply && live('reply') };
  });
}

function readerOf({ action, reader }: Source, part: Part): Reader | undefined {
  return directionOf(action, part) === 'read' ? reader : undefined;
}

class Writer {
  readonly #setUp: SetUp;
  readonly #channels = new Map<string, object>();
  readonly #operations = new Map<string, object>();
  readonly #messages = new Map<string, object>();
  /** A contract has several, if its operations convert or validate it in different ways. */
  readonly #places = new Map<MessageContract, Map<string, Place & { reply?: Place }>>();
  /** By the id of the operation. */
  readonly sources = new Map<string, Source>();

  constructor(setUp: SetUp) {
    this.#setUp = setUp;
    for (const contract of setUp.publishes) this.#addSend(contract);
    const { converter, limits } = setUp.checked.options;
    for (const { id, plans, handlers, settings, state } of setUp.listeners) {
      const { postProcessors, unknownProperties } = settings;
      const reader = { converter: settings.converter ?? converter, postProcessors, unknownProperties, limits };
      let stored = state && { listener: id, version: state.version, schema: schemaOf(state.type), names: state.names };
      for (const plan of plans)
        for (const handler of handlers) {
          this.#addReceive(
            id,
            plan,
            handler,
            { ...reader, encrypted: handler.encrypted ?? settings.encrypted },
            stored,
          );
          stored = undefined;
        }
    }
  }

  document({ title = 'Messages', version = '1.0.0' } = {}): object {
    return {
      asyncapi: '3.0.0',
      info: { title, version },
      'x-leveret-format': FORMAT,
      channels: Object.fromEntries(this.#channels),
      operations: Object.fromEntries(this.#operations),
      components: { messages: Object.fromEntries(this.#messages) },
    };
  }

  #addSend(contract: MessageContract): void {
    const { name, typeIds, exchange } = describeContract(contract);
    const { converter, limits, listener, template } = this.#setUp.checked.options;
    const reader = {
      converter,
      limits,
      encrypted: contract.encrypted || template?.encrypted,
      unknownProperties: listener?.unknownProperties,
    };
    const source = { action: 'send', payload: contract.type, reply: contract.reply, reader } as const;
    this.#addOperation(`send.${name}`, source, this.#placeOf(contract, source), {
      routes: [this.#routeOf(contract)],
      links: this.#linksAround([exchange], 'exchange', 'to'),
      typeIds: typeIds.slice(0, 1),
      keyTemplate: contract.key,
    });
  }

  #addReceive(
    listenerId: string,
    plan: QueuePlan,
    { contract, type, selector, sendTo }: Handler,
    reader: Reader,
    state: Addressing['state'],
  ): void {
    const source = { action: 'receive', payload: type, reply: contract?.reply, reader } as const;
    const bindings = this.#bindingsTo('queue').flatMap(({ to, ...route }) => (to === plan.name ? route : []));
    const queue = hasTemporaryQueue(plan) ? undefined : plan.name;
    const stream = plan.stream && {
      reader: plan.stream.reader,
      parkingQueue: plan.parks ? plan.parkingName : undefined,
    };
    const described = contract && describeContract(contract);
    const name = described?.name ?? [listenerId, selector?.method ?? []].flat().join('.');
    const place = contract
      ? this.#placeOf(contract, source)
      : this.#addChannel(name, formOf(source, 'payload'), {
          address: addressOf(queue ?? ''),
          bindings: queueBinding(plan),
        });
    // What is read from a stream is never answered.
    this.#addOperation(
      `receive.${name}`,
      source,
      { ...place, ...(stream && { reply: undefined }) },
      {
        queue,
        stream,
        routes: contract ? [this.#routeOf(contract)] : bindings,
        bindings: contract && bindings,
        links: this.#linksAround(
          bindings.map(({ exchange }) => exchange),
          'to',
          'exchange',
        ),
        typeIds: selector?.typeIds ?? described?.typeIds ?? [],
        takes: !selector ? 'all' : selector.isDefault ? 'rest' : 'selected',
        ...(selector && { keys: selector.keys, isSelectedByTypeId: !contract }),
        sendTo: sendTo && { exchange: sendTo.exchange, key: sendTo.key },
        state,
      },
    );
  }

  #addOperation(name: string, source: Source, place: Place, addressing: Addressing): void {
    const { queue, stream } = addressing;
    const reader = stream?.reader === undefined ? '' : `, as the reader ${stream.reader}`;
    const summary = queue && `From the ${stream ? 'stream' : 'queue'} ${queue}${reader}`;
    const id = freeId(name, this.#operations);
    // The template's post-processors change whatever is written, replies included.
    const writes = source.action === 'send' || source.reply;
    const outgoing = (writes && this.#setUp.checked.options.template?.postProcessors) || [];
    const conversion = conversionOf({
      ...source.reader,
      postProcessors: [...(source.reader.postProcessors ?? []), ...outgoing],
    });
    this.#operations.set(id, { action: source.action, summary, ...place, 'x-leveret': { ...addressing, conversion } });
    this.sources.set(id, source);
  }

  #placeOf(contract: MessageContract, source: Source): Place {
    const [form, replyForm] = [formOf(source, 'payload'), contract.reply && formOf(source, 'reply')];
    const variant = JSON.stringify([form, replyForm]);
    const places = this.#places.get(contract) ?? this.#places.set(contract, new Map()).get(contract)!;
    const known = places.get(variant);
    if (known) return known;
    const { name, typeIds, exchange, parts } = describeContract(contract);
    const address = addressOf(contract.key, parts);
    // With @Expose, a property has another name in the payload.
    const fields = form.payload.properties ?? {};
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
      ...this.#addChannel(name, form, channel, { description: contract.description, headers }),
      reply: replyForm && this.#addChannel(`${name}.reply`, replyForm, { address: null }),
    };
    places.set(variant, place);
    return place;
  }

  #addChannel(name: string, form: Form, channel: object, details?: object): Place {
    const id = freeId(name, this.#channels);
    const message = `#/components/messages/${id}`;
    for (const node of nodesOf(form.payload))
      if (node.$ref?.startsWith('#')) node.$ref = `${message}/payload${node.$ref.slice(1)}`;
    this.#messages.set(id, { name, ...details, ...form });
    this.#channels.set(id, { ...channel, messages: { [id]: { $ref: message } } });
    return { channel: { $ref: `#/channels/${id}` }, messages: [{ $ref: `#/channels/${id}/messages/${id}` }] };
  }

  #routeOf(contract: MessageContract): Route {
    const { exchange, pattern } = describeContract(contract);
    return this.#route(exchange, pattern);
  }

  #bindingsTo(target: 'queue' | 'exchange'): (Route & { to: string })[] {
    return this.#setUp.own.bindings
      .filter((each) => each.target === target)
      .map(({ source, destination, key, arguments: table }) => ({
        ...this.#route(source, key),
        arguments: Object.keys(table).length > 0 ? asJson(table) : undefined,
        to: destination,
      }));
  }

  /** The links that are reached from these exchanges, by entering each at `near` and leaving it at `far`. */
  #linksAround(exchanges: readonly string[], near: 'exchange' | 'to', far: 'exchange' | 'to'): Route[] | undefined {
    const alternates = [...this.#setUp.own.exchanges.values()].flatMap(({ name, arguments: table }) => {
      const to = table['alternate-exchange'];
      return typeof to === 'string' ? { exchange: name, key: '#', arguments: { 'alternate-exchange': to }, to } : [];
    });
    const all = [...this.#bindingsTo('exchange'), ...alternates];
    const reached = new Set(exchanges);
    for (const name of reached) for (const link of all) if (link[near] === name) reached.add(link[far]);
    const links = all.filter((link) => reached.has(link[near]));
    return links.length > 0 ? links : undefined;
  }

  #route(exchange: string, key: string): Route {
    return { exchange, key, exchangeType: this.#setUp.own.exchanges.get(exchange)?.type };
  }
}

function asJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, bigintsAsText));
}

/** A message's content type and schema. The schema's references start at its own root. */
interface Form {
  readonly contentType: string | undefined;
  readonly payload: SchemaNode;
}

function formOf(source: Source, part: Part): Form {
  const payload = schemaOf(source[part], readerOf(source, part)?.unknownProperties === 'reject');
  return { contentType: contentTypeOf(source[part], source.reader.converter, () => samplesOf(payload)[0]), payload };
}

function schemaOf(type: PayloadType | undefined, rejectsUnknown = false): SchemaNode {
  const schema = asJson(jsonSchemaOf(type, { rejectsUnknown })) as SchemaNode;
  // A default may come from the clock or from chance, and the document must be the same each time.
  for (const node of nodesOf(schema)) Reflect.deleteProperty(node, 'default');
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
