import { Connection, type ConnectionEvents, type LinkSource } from '../connection/connection';
import type { InProcessBroker } from '../connection/in-process';
import { JsonMessageConverter } from '../conversion/json-message-converter';
import { Bodies } from '../body/bodies';
import { handleUndeclared, logDropped } from '../conversion/unknown-properties';
import type { ListenerContext } from '../listener/container/listener-context';
import type { ListenerEvents } from '../listener/settling/listener-events';
import type { Interceptor } from '../listener/options/listener-options';
import { Receiver } from '../listener/container/receiver';
import { Propagation } from '../message/context';
import { Batcher } from '../publishing/batcher';
import { Committer } from '../publishing/committer';
import { DirectReplies } from '../publishing/direct-replies';
import { Publisher } from '../publishing/publisher';
import { Requester } from '../publishing/requester';
import { SendBuffer } from '../publishing/send-buffer';
import { type Clock, realTime, type Work } from '../support/clock';
import { formatDuration, toMillis } from '../support/duration';
import { Emitter } from '../support/emitter';
import { ConnectionError, ConfigError } from '../support/errors';
import { createLog, type Log } from '../support/log';
import { Changes, settled, until, ignore } from '../support/waiting';
import { RabbitTemplate } from '../template/rabbit-template';
import { Sender, type SenderContext } from '../template/sender';
import type { TemplateEvents } from '../template/template-events';
import type { SendInterceptor } from '../template/template-options';
import { Topology } from '../topology/topology';
import { DEFAULT_START_TIMEOUT } from '../model/application-options';
import type { ApplicationModel } from '../model/application-model';
import { Upkeep } from '../upkeep/upkeep';
import { showMessagesTo } from './message-views';

/** The events that `on()` can subscribe to. */
export interface RabbitEvents extends ConnectionEvents, TemplateEvents, ListenerEvents {}

const HARNESS_LOGIN = { username: 'guest', password: '' };
const DEFAULT_BUFFER_BYTES = 128 * 1024 * 1024;

/** The parts of an application that talk to the broker, wired together. */
export class Runtime {
  readonly clock: Clock;
  readonly logger: Log;
  readonly propagation: Propagation | undefined;
  /** It runs in a harness, whose broker loses nothing and needs no upkeep. */
  readonly isInHarness: boolean;
  readonly events: Emitter<RabbitEvents>;
  readonly publishing: Connection;
  readonly topology: Topology;
  readonly listenerContext: ListenerContext;
  readonly template: RabbitTemplate;
  readonly buffer: SendBuffer;
  /** Plugins add to these two. */
  readonly interceptors: Interceptor[];
  readonly sendInterceptors: SendInterceptor[];
  readonly #sends: Publisher;
  readonly #batcher: Batcher;
  readonly #requester: Requester;
  readonly #committer: Committer;
  readonly #directReplies: DirectReplies;
  readonly #receiver: Receiver;
  readonly #upkeep: Upkeep;
  readonly #consuming: Connection;
  /** None with `waitForBroker: false`. */
  readonly #startTimeout: number | undefined;

  constructor(model: ApplicationModel, lifecycle: SenderContext['lifecycle'], harness?: InProcessBroker) {
    const { options, endpoints: configured, warnings } = model.checked;
    const endpoints = harness
      ? [{ ...configured[0]!, inProcess: harness, heartbeat: 0, credentials: () => HARNESS_LOGIN }]
      : configured;
    const inProcess = endpoints[0]?.inProcess;
    const clock = (this.clock = inProcess?.clock ?? realTime);
    this.isInHarness = !!harness;
    this.interceptors = [...(options.interceptors ?? [])];
    this.sendInterceptors = [...(options.template?.interceptors ?? [])];
    const propagation = (this.propagation = Propagation.of(options.propagate));
    const log = createLog(options);
    const logger = (this.logger = propagation?.decorate(log) ?? log);
    for (const warning of warnings) logger.warn(warning, { event: 'config.warning' });
    const events = (this.events = new Emitter(logger));
    const converter = options.converter ?? new JsonMessageConverter();
    const waitsOutRefusals = options.waitForBroker === false;
    const shared = {
      name: options.connectionName ?? 'leveret',
      endpoints,
      logger: harness ? createLog({ log: ignore }) : logger,
      events,
      waitsOutRefusals,
    };
    // Apart, because under an alarm the broker stops reading from a connection that publishes, acks and all.
    const publishing = (this.publishing = new Connection({ ...shared, role: 'publishing' }));
    this.#consuming = new Connection({ ...shared, role: 'consuming' });
    const topology = (this.topology = new Topology(this.#consuming, logger, model));
    this.#startTimeout = waitsOutRefusals ? undefined : toMillis(options.startTimeout ?? DEFAULT_START_TIMEOUT);

    const lane = {
      clock,
      source: onceDeclared(publishing, topology),
      restoreExchange: (name: string) => topology.restoreExchange(name),
    };
    const buffer = (this.buffer = new SendBuffer(options.template?.bufferBytes ?? DEFAULT_BUFFER_BYTES));
    const publisher = (this.#sends = new Publisher({ ...lane, buffer }));
    const bodies = Bodies.of(options);
    const batcher = (this.#batcher = new Batcher(publisher, buffer, clock, bodies.limits.maxBodyBytes));
    const requester = (this.#requester = new Requester({ ...lane, buffer }));
    const committer = (this.#committer = new Committer(lane.source, clock));
    const directReplies = (this.#directReplies = new DirectReplies(lane.source));
    const copies = new Publisher(lane);
    const plans = () => model.listeners.flatMap((listener) => listener.plans([]));
    const { router: delays } = (this.#upkeep = new Upkeep(topology, copies, { logger, clock }, plans));
    const sending = { options: options.template ?? {}, converter, publisher, buffer, bodies };
    const unknownProperties = options.listener?.unknownProperties;
    const sender = new Sender({
      ...sending,
      unknownProperties,
      propagation,
      virtualHost:
        (options.url ?? options.host ?? options.port ?? options.virtualHost) === undefined
          ? undefined
          : endpoints[0]?.virtualHost,
      interceptors: this.sendInterceptors,
      // A harness lists each send as it is made, and a test's fake timers must not hold one up.
      batcher: harness ? { publish: (outgoing, call) => batcher.publish(outgoing, call, undefined) } : batcher,
      directReplies,
      delays,
      topology,
      events,
      lifecycle,
      clock,
      mark: inProcess && showMessagesTo(inProcess, { converter, bodies }),
    });
    this.listenerContext = {
      clock,
      topology,
      publishing: lane.source,
      copies,
      signals: new Publisher({ ...lane, expectsNacks: true }),
      delays,
      sender,
      converter,
      interceptors: this.interceptors,
      bodies,
      logger,
      events,
    };
    const receiver = (this.#receiver = new Receiver(this.listenerContext));
    const receive = async (queue: string, timeout: number) => {
      if (harness)
        throw new ConfigError(
          'A RabbitHarness has no queues to receive from. Read harness.sent, or use a MemoryBroker.',
        );
      await lifecycle.use();
      return receiver.receive(queue, timeout);
    };
    this.template = new RabbitTemplate({
      ...sending,
      onUndeclared: handleUndeclared(unknownProperties, logDropped(logger)),
      sender,
      requester,
      committer,
      receive,
    });
  }

  /** Why delayed messages are refused. */
  get delayProblem(): string | undefined {
    return this.#upkeep.probe.problem;
  }

  /** What it is doing, and can finish without time passing. */
  get work(): Work[] {
    const { problem } = this.listenerContext.publishing;
    if (problem) return [{ what: `an application is connecting. ${problem}` }];
    const lanes = [this.#sends, this.#requester.publisher, this.listenerContext.copies];
    return lanes.every(({ isIdle }) => isIdle) ? [] : [{ what: 'an application is sending' }];
  }

  get awaitsReplies(): boolean {
    return this.#requester.awaitsReplies;
  }

  /** Resolves once no send is under way. */
  async sent(): Promise<void> {
    await until(() => this.#sends.isIdle, [this.#sends.changes]);
  }

  /** Connects and declares. The signal aborts when a stop begins. If it rejects, `close()` is still to be called. */
  async open(signal: AbortSignal, attempt: (step: () => Promise<void>) => Promise<void>): Promise<void> {
    const opened = Promise.all([
      this.publishing.open(),
      this.#consuming.open(),
      attempt(() => this.topology.start({ watches: !this.isInHarness })),
    ]);
    if (await settled(opened, { signal, timeout: this.#startTimeout })) {
      await opened;
      return this.isInHarness ? undefined : this.#upkeep.start(signal);
    }
    signal.throwIfAborted();
    const why = this.publishing.problem ?? this.topology.problem;
    throw new ConnectionError(
      `The broker was not ready within ${formatDuration(this.#startTimeout!)}. ${why} Check that it is running at that ` +
        'address, or raise startTimeout.',
    );
  }

  /** Waits for the sends that are under way, unless they cannot get through anyway. It waits for no reply. */
  async flush(timeout: number): Promise<void> {
    this.#receiver.stop();
    this.#batcher.flush();
    const { publishing } = this.listenerContext;
    const lanes = [this.#sends, this.#requester.publisher, this.#receiver];
    const isDone = () => lanes.every(({ isIdle }) => isIdle) || !!publishing.problem;
    const sources = [...lanes, publishing].map(({ changes }) => changes);
    await Promise.all([until(isDone, sources, { timeout }), this.#upkeep.finish()]);
  }

  /** Rejects the sends that are left, with this reason. */
  async close(reason: string, cause?: unknown): Promise<void> {
    this.topology.stop();
    this.#batcher.flush();
    const [received, replied] = [this.#receiver.close(), this.#directReplies.flush()];
    const { copies, signals } = this.listenerContext;
    for (const lane of [this.#sends, this.#requester, copies, signals]) lane.abandonAll(reason, cause);
    this.#committer.abandonAll(reason);
    await Promise.all([replied.then(() => this.publishing.close()), received.then(() => this.#closeConsuming())]);
  }

  async #closeConsuming(): Promise<void> {
    await this.topology.exclusiveQueues.discardAll();
    await this.#consuming.close();
  }
}

/** The publishing link, held back until the topology is there: a send that overtook it would find no queue. */
function onceDeclared(publishing: LinkSource, topology: Topology): LinkSource {
  const changes = new Changes();
  for (const source of [publishing, topology]) source.changes.subscribe(() => changes.notify());
  return {
    changes,
    get link() {
      return topology.link && publishing.link;
    },
    get problem() {
      return publishing.problem ?? (topology.link ? undefined : topology.problem);
    },
  };
}
