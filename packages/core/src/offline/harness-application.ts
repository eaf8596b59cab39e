import { randomUUID } from 'node:crypto';
import { partsOf } from '../application/parts';
import { RabbitApplication, type RabbitApplicationOptions } from '../application/rabbit-application';
import type { InProcessBroker, MessageView } from '../connection/in-process';
import type { MessageContract } from '../contracts/contract-types';
import { contractTypeIds, exchangeNameOf, contractSchema } from '../contracts/define-message';
import { fillKey } from '../contracts/key-template';
import { withRulesOf } from '../contracts/payload-check';
import { RetryNames } from '../delay/retry-queues';
import type { QueuePlan } from '../listener/plans/queue-plan';
import { HeaderNames } from '../message/header-names';
import { DIRECT_REPLY_TO, emptyReply, errorReply } from '../message/requests';
import { toWire, type WireMessage } from '../message/wire';
import { checkArguments } from '../support/check';
import { LONGEST_TIMER } from '../support/duration';
import { ConfigError } from '../support/errors';
import { is } from '../support/schema';
import { quote } from '../support/text';
import { Composer } from '../template/composer';
import { type MessageOptions, messageSchema } from '../template/template-options';
import { readExportedFile } from './exported-file';
import { type AttemptOutcome, type AttemptSetup, attemptOnce } from './single-attempt';
import { isEncrypted } from '../body/layers';

interface Arrival extends MessageOptions {
  readonly message?: MessageContract;
  readonly exchange?: string;
  readonly routingKey?: string;
  readonly queue?: string;
  readonly attempt?: number;
  readonly redelivered?: boolean;
  readonly request?: boolean;
  readonly offset?: number;
}

const arrivalSchema = {
  ...messageSchema,
  fields: {
    ...messageSchema.fields,
    message: contractSchema,
    exchange: is.shortText,
    routingKey: is.shortText,
    queue: is.text,
    attempt: is.integer(1),
    redelivered: is.boolean,
    offset: is.integer(0),
    request: is.boolean,
  },
};

/** A broker that accepts every message, and routes none. */
export interface HarnessBroker extends InProcessBroker {
  /** Puts the messages into a new queue, and calls `use` with its name. */
  withQueueOf<T>(messages: readonly WireMessage[], use: (queue: string) => Promise<T>): Promise<T>;
}

/** The real application behind a test harness, and the way to hand one of its listeners a message. */
export class HarnessApplication {
  /** Leads from a harness to its application, which is not public. */
  static readonly byTemplate = new WeakMap<object, RabbitApplication>();
  readonly rabbit: RabbitApplication;
  readonly #broker: HarnessBroker;
  readonly #kept = new Map<string, AttemptSetup['kept']>();
  /** By listener and stream. */
  readonly #nextOffsets = new Map<string, number>();

  constructor(options: RabbitApplicationOptions, broker: HarnessBroker) {
    this.#broker = broker;
    this.rabbit = new RabbitApplication(options, broker);
    HarnessApplication.byTemplate.set(this.rabbit.template, this.rabbit);
  }

  get awaitsReplies(): boolean {
    return partsOf.get(this.rabbit)!.runtime.awaitsReplies;
  }

  /** The reply that a listener would send, if `responder` were its handler. */
  async replyTo(
    request: MessageView,
    responder: (request: MessageView) => unknown,
  ): Promise<Pick<WireMessage, 'properties' | 'content'>> {
    const { converter, bodies } = partsOf.get(this.rabbit)!.runtime.listenerContext;
    const { correlationId } = request.message.properties;
    const compose = (answer: unknown) =>
      new Composer(converter, {}, bodies).compose(answer, {
        correlationId,
        encrypted: isEncrypted(request.message.properties),
      });
    const { properties, body } = await (async () => compose(orEmpty(await responder(request))))().catch(
      (error: unknown) => compose(errorReply(error, true)),
    );
    return { properties: toWire(properties), content: body };
  }

  /** Gives the payloads to a listener for one attempt, as one batch if there are several. */
  async deliver(
    listenerId: string,
    payloads: readonly unknown[],
    options: Arrival,
    call: string,
  ): Promise<AttemptOutcome[]> {
    checkArguments(call, [is.text, listenerId], [arrivalSchema, options]);
    const { model, runtime } = partsOf.get(this.rabbit)!;
    await this.rabbit.start();
    const { settings, plans } = model.listener(listenerId);
    const queues = settings.queues.map(({ name }) => name);
    const { queue = queues[0]!, redelivered = false, attempt: number = 1 } = options;
    const [first] = settings.handlers;
    const contract = options.message ?? (first!.selector ? undefined : first!.contract);
    const listener = `The listener ${quote(listenerId)}`;
    const plan = withReplays(plans()).find(({ name }) => name === queue);
    if (!plan)
      throw new ConfigError(
        `${listener} does not consume ${quote(queue)}. Choose from: ${queues.map(quote).join(', ')}.`,
      );
    if (options.offset !== undefined && !plan.stream)
      throw new ConfigError(`${listener} does not read ${quote(queue)} as a stream, so its messages have no offset.`);
    const size = settings.batch?.size ?? 1;
    if (payloads.length > size)
      throw new ConfigError(
        `${listener} takes ${size} at a time, not ${payloads.length}. Deliver fewer, or raise batch.size.`,
      );

    const context = runtime.listenerContext;
    // It stands for someone else's message, so the template's defaults and interceptors have no part in it.
    const composer = new Composer(settings.converter ?? context.converter, {}, context.bodies);
    const wires: WireMessage[] = [];
    const counter = JSON.stringify([listenerId, queue]);
    const { offset = this.#nextOffsets.get(counter) ?? 0 } = options;
    if (plan.stream) this.#nextOffsets.set(counter, offset + payloads.length);
    for (const payload of payloads) {
      const { exchange = contract ? exchangeNameOf(contract) : '', typeId = contract && contractTypeIds(contract)[0] } =
        options;
      const { routingKey = contract ? keyOf(contract, payload) : queue } = options;
      const data = contract ? withRulesOf(contract.type, payload) : payload;
      const { body, properties } = await composer.compose(data, {
        encrypted: contract?.encrypted ?? settings.encrypted,
        ...options,
        typeId,
      });
      if (number > 1)
        Object.assign(properties.headers, {
          [HeaderNames.retryCount]: number - 1,
          [HeaderNames.retryExchange]: exchange,
        });
      if (plan.stream) properties.headers[HeaderNames.streamOffset] = offset + wires.length;
      if (options.request) {
        properties.replyTo ??= DIRECT_REPLY_TO;
        properties.correlationId ??= randomUUID();
        properties.expiration = LONGEST_TIMER;
        properties.headers[HeaderNames.deadline] = context.clock.date() + LONGEST_TIMER;
      }
      const fields = {
        exchange: number > 1 ? RetryNames.exit(queue) : exchange,
        routingKey,
        redelivered,
        deliveryTag: wires.length + 1,
      };
      wires.push({ fields, properties: toWire(properties), content: Buffer.from(body) });
    }
    return this.#attempt(listenerId, plan, wires);
  }

  /** Gives each message of an export to a listener for one attempt, as a replay would. */
  async deliverExported(listenerId: string, path: string | URL): Promise<AttemptOutcome[]> {
    const { model } = partsOf.get(this.rabbit)!;
    await this.rabbit.start();
    // A replay never goes through a stream.
    const plans = withReplays(model.listener(listenerId).plans()).filter(({ stream }) => !stream);
    if (plans.length === 0)
      throw new ConfigError(
        `The listener ${quote(listenerId)} has no stream.reader, so nothing can be replayed to it.`,
      );
    const outcomes: AttemptOutcome[] = [];
    for (const parked of await readExportedFile(path)) {
      const plan = plans.find(({ name }) => name === parked.queue) ?? plans[0]!;
      outcomes.push(...(await this.#attempt(listenerId, plan, [parked.asReplayedTo(plan.name)])));
    }
    return outcomes;
  }

  async #attempt(listenerId: string, plan: QueuePlan, wires: WireMessage[]): Promise<AttemptOutcome[]> {
    const { model, runtime, listeners } = partsOf.get(this.rabbit)!;
    const { settings, circuit, health } = listeners.containerOf(model.listener(listenerId));
    if (health.paused?.by === 'call') return wires.map(() => ({ status: 'requeued' }));
    if (!this.#kept.has(listenerId)) this.#kept.set(listenerId, new Map());
    const setup = { settings, plan, circuit, context: runtime.listenerContext, kept: this.#kept.get(listenerId)! };
    const outcomes = await this.#broker.withQueueOf(wires, (queue) => attemptOnce(setup, queue, wires.length));
    await runtime.sent();
    return outcomes;
  }
}

function withReplays(plans: readonly QueuePlan[]): QueuePlan[] {
  return plans.flatMap((plan) => (plan.replay ? [plan, plan.replay] : [plan]));
}

/** A test may deliver a payload that no sender could publish, to see it refused. */
function keyOf({ key }: MessageContract, payload: unknown): string {
  try {
    return fillKey(key, payload);
  } catch {
    return key;
  }
}

function orEmpty(result: unknown): unknown {
  return result === undefined ? emptyReply() : result;
}
