// Rascal ships no types. These cover the part of its callback API that the benchmark uses.
declare module 'rascal' {
  import type { EventEmitter } from 'node:events';

  type Callback<Result> = (error: Error | null, result: Result) => void;

  export type MessageListener<Content> = (
    message: { properties: { replyTo: string; correlationId: string } },
    content: Content,
    ack: () => void,
  ) => void;

  export interface Broker {
    subscribe(name: string, callback: Callback<EventEmitter>): void;
    publish(name: string, payload: object, overrides: object, callback: Callback<EventEmitter>): void;
    shutdown(callback: Callback<void>): void;
  }

  const rascal: {
    withDefaultConfig(config: object): object;
    Broker: { create(config: object, callback: Callback<Broker>): void };
  };
  export default rascal;
}
