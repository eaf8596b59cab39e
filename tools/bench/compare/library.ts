import type { MessageJob, StartJob } from './job.js';
import type { Payload } from './payloads.js';

export interface Client {
  close(): Promise<unknown>;
}

export interface Caller<Result> extends Client {
  readonly call: (order: Payload) => Promise<Result>;
}

export interface Reply {
  readonly number: number;
  readonly length: number;
}

export type Handler = (order: Payload) => void | Promise<void>;

/** What each file in `libraries/` exports. */
export interface Library {
  readonly consumer: (job: MessageJob, handle: Handler) => Promise<Client>;
  readonly sender: (job: MessageJob) => Promise<Caller<unknown>>;
  readonly responder: (job: MessageJob, answer: (order: Payload) => Reply) => Promise<Client>;
  readonly caller: (job: MessageJob) => Promise<Caller<Reply>>;
  /** Only Leveret has it, for `--scaling`. */
  readonly listeners?: (job: StartJob) => Promise<Client>;
}
