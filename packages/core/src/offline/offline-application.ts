import { randomUUID } from 'node:crypto';
import { partsOf } from '../application/parts';
import { RabbitApplication, type RabbitApplicationOptions } from '../application/rabbit-application';
import type { MessageContract } from '../contracts/contract-types';
import { contractTypeIds, exchangeNameOf } from '../contracts/define-message';
import { fillKey } from '../contracts/key-template';
import { withRulesOf } from '../contracts/payload-check';
import type { QueuePlan } from '../listener/settling/queue-plan';
import { HeaderNames } from '../message/header-names';
import { DIRECT_REPLY_TO } from '../message/requests';
import { toWire, type WireMessage } from '../message/wire';
import { LONGEST_TIMER } from '../support/duration';
import { ConfigError } from '../support/errors';
import { quote } from '../support/text';
import { Composer } from '../template/composer';
import type { MessageOptions } from '../template/template-options';
import { readExportedFile } from './exported-file';
import { attemptOffline, type OfflineOutcome } from './offline-attempt';
import { OfflineCircuit } from './offline-circuit';
import { SendLog } from './send-log';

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

/** A whole application with stand-ins in the broker's place, for the test harness. */
export class OfflineApplication {
  /** Leads from a harness to its application, which is not public. */
  static readonly byTemplate = new WeakMap<object, RabbitApplication>();
  readonly rabbit: RabbitApplication;
  readonly sends: SendLog = new SendLog(() => partsOf.get(this.rabbit)!.runtime.listenerContext);
  readonly #breakers = new Map<string, OfflineCircuit>();
  /** By listener and stream. */
  readonly #nextOffsets = new Map<string, number>();

  constructor(options: RabbitApplicationOptions) {
    this.rabbit = new RabbitApplication(options, this.sends.standIns);
    OfflineApplication.byTemplate.set(this.rabbit.template, this.rabbit);
  }

  /** Gives the payloads to a listener for one attempt, as one batch if there are several. */
  async deliver(listenerId: string, payloads: readonly unknown[], options: Arrival): Promise<OfflineOutcome[]> {
    const { model, runtime } = partsOf.get(this.rabbit)!;
    await model.complete();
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
    const composer = new Composer(settings.converter ?? context.converter, {});
    const wires: WireMessage[] = [];
    const counter = JSON.stringify([listenerId, queue]);
    const { offset = this.#nextOffsets.get(counter) ?? 0 } = options;
    if (plan.stream) this.#nextOffsets.set(counter, offset + payloads.length);
    for (const payload of payloads) {
      const { exchange = contract ? exchangeNameOf(contract) : '', typeId = contract && contractTypeIds(contract)[0] } =
        options;
      const { routingKey = contract ? keyOf(contract, payload) : queue } = options;
      const data = contract ? withRulesOf(contract.type, payload) : payload;
      const { body, properties } = await composer.compose(data, { ...options, typeId });
      if (number > 1) properties.headers[HeaderNames.retryCount] = number - 1;
      if (plan.stream) properties.headers[HeaderNames.streamOffset] = offset + wires.length;
      if (options.request) {
        properties.replyTo ??= DIRECT_REPLY_TO;
        properties.correlationId ??= randomUUID();
        properties.expiration = LONGEST_TIMER;
        properties.headers[HeaderNames.deadline] = Date.now() + LONGEST_TIMER;
      }
      const fields = { exchange, routingKey, redelivered, deliveryTag: wires.length + 1 };
      wires.push({ fields, properties: toWire(properties), content: Buffer.from(body) });
    }
    return this.#attempt(listenerId, plan, wires, number);
  }

  /** Gives each message of an export to a listener for one attempt, as a replay would. */
  async deliverExported(listenerId: string, path: string | URL): Promise<OfflineOutcome[]> {
    const { model } = partsOf.get(this.rabbit)!;
    await model.complete();
    // A replay never goes through a stream.
    const plans = withReplays(model.listener(listenerId).plans()).filter(({ stream }) => !stream);
    if (plans.length === 0)
      throw new ConfigError(
        `The listener ${quote(listenerId)} has no stream.reader, so nothing can be replayed to it.`,
      );
    const outcomes: OfflineOutcome[] = [];
    for (const parked of await readExportedFile(path)) {
      const plan = plans.find(({ name }) => name === parked.queue) ?? plans[0]!;
      outcomes.push(...(await this.#attempt(listenerId, plan, [parked.asReplayedTo(plan.name)], 1)));
    }
    return outcomes;
  }

  async #attempt(listenerId: string, plan: QueuePlan, wires: WireMessage[], number: number): Promise<OfflineOutcome[]> {
    const { model, runtime, listeners } = partsOf.get(this.rabbit)!;
    const [{ settings }, context] = [model.listener(listenerId), runtime.listenerContext];
    const { circuit, health } = listeners.containerOf(model.listener(listenerId));
    if (circuit && !this.#breakers.has(listenerId)) this.#breakers.set(listenerId, new OfflineCircuit(circuit));
    const state = { breaker: this.#breakers.get(listenerId), isPaused: health.paused?.by === 'call' };
    const outcomes = await attemptOffline({ settings, plan, context, ...state }, wires, number);
    await this.sends.quiet();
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
