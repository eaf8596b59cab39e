import type { StandIns } from '../application/runtime';
import { readPayload } from '../conversion/read-payload';
import type { PipelineContext } from '../listener/handling/pipeline';
import type { Message } from '../message/message';
import { emptyReply, errorReply } from '../message/requests';
import { fromWire, toWire, type WireMessage } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';
import { describeDestination, publishError } from '../publishing/publish-error';
import { ConfigError, ReplyTimeoutError } from '../support/errors';
import { Changes, settled, until } from '../support/waiting';
import { Composer } from '../template/composer';

export interface LoggedSend {
  readonly exchange: string;
  readonly routingKey: string;
  readonly payload: unknown;
  readonly message: Message;
  readonly delay?: number;
}

type Conversion = Pick<PipelineContext, 'converter' | 'limits'>;

/** The far end of a template that has no broker: it notes each message, and sends it nowhere. */
export class SendLog {
  readonly sent: LoggedSend[] = [];
  responder: ((request: LoggedSend) => unknown) | undefined;
  readonly #conversion: () => Conversion;
  readonly #delays = new WeakMap<Outgoing, number>();
  readonly #changes = new Changes();
  #underWay = 0;

  constructor(conversion: () => Conversion) {
    this.#conversion = conversion;
  }

  readonly standIns: StandIns = {
    publisher: {
      publish: async (outgoing, _deadline, signal) => void this.#note(outgoing, signal),
      expect: (work) => this.#expect(work),
    },
    lifecycle: { wake: () => true, use: () => Promise.resolve() },
    committer: { commit: async (messages) => messages.forEach((outgoing) => this.#note(outgoing)) },
    requester: { request: (outgoing, limits) => this.#request(outgoing, limits) },
    delays: {
      route: async (outgoing, delay) => {
        if (outgoing.properties.expiration !== undefined)
          throw publishError(outgoing, 'not-sent', 'an expiration would cut its delay short. Set only one of the two');
        this.#delays.set(outgoing, delay);
        return outgoing;
      },
    },
    receive: () =>
      Promise.reject(
        new ConfigError('A RabbitHarness has no queues to receive from. Read harness.sent, or test on a real broker.'),
      ),
  };

  /** Resolves once no send is still in a post-processor or an interceptor. */
  async quiet(): Promise<void> {
    await until(() => this.#underWay === 0, [this.#changes]);
  }

  #expect<T>(work: Promise<T>): Promise<T> {
    const end = () => {
      this.#underWay--;
      this.#changes.notify();
    };
    this.#underWay++;
    work.then(end, end);
    return work;
  }

  #note(outgoing: Outgoing, signal?: AbortSignal): LoggedSend {
    if (signal?.aborted) throw publishError(outgoing, 'not-sent', 'it was aborted', signal.reason);
    const { exchange, routingKey, body, properties } = outgoing;
    const message = fromWire(body, properties, properties.headers);
    const delay = this.#delays.get(outgoing);
    const sent = { exchange, routingKey, payload: this.#read(message), message, ...(delay && { delay }) };
    this.sent.push(sent);
    return sent;
  }

  #read(message: Message): unknown {
    const { converter, limits } = this.#conversion();
    try {
      return readPayload(message, undefined, converter, limits);
    } catch {
      // A broker takes any bytes, so the send must not fail.
      return message.body;
    }
  }

  async #request(
    outgoing: Outgoing,
    { timeout, signal }: Parameters<StandIns['requester']['request']>[1],
  ): Promise<WireMessage> {
    const request = this.#note(outgoing, signal);
    const { responder } = this;
    const subject = `The request to ${describeDestination(request.exchange, request.routingKey)}`;
    if (!responder) {
      throw new ConfigError(
        `${subject} can get no reply: a RabbitHarness routes nothing. Provide a reply with harness.onRequest().`,
      );
    }
    const answer = (async () => responder(request))().then(
      (result) => (result === undefined ? emptyReply() : result),
      (error: unknown) => errorReply(error, true),
    );
    if (!(await settled(answer, { timeout, signal })))
      throw new ReplyTimeoutError(`${subject} got no reply from onRequest() in time.`, { cause: signal?.reason });
    const { correlationId } = outgoing.properties;
    const reply = await new Composer(this.#conversion().converter, {}).compose(await answer, { correlationId });
    const fields = { exchange: '', routingKey: '', deliveryTag: 1, redelivered: false };
    return { fields, properties: toWire(reply.properties), content: reply.body };
  }
}
