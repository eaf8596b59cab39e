import type { FactoryProvider, ModuleMetadata } from '@nestjs/common';
import type { Duration, RabbitApplicationOptions } from 'leveret';

/** The options of a RabbitApplication. Its services are the providers and controllers, and its logger is Nest's. */
export interface RabbitModuleOptions extends Omit<RabbitApplicationOptions, 'services' | 'resolve'> {
  /** For a second broker: what `rabbitToken` and `@RabbitConnection` call this connection. */
  readonly name?: string;
  /** Declares the exchanges and the lasting queues, and runs no listener. Default: false. */
  readonly sendOnly?: boolean;
  /** How long running handlers get when the application closes. Default: `30s`. */
  readonly stopTimeout?: Duration;
}

export type ConnectionOptions = Omit<RabbitModuleOptions, 'name'>;

export interface RabbitModuleAsyncOptions {
  /** It stands outside the factory, since Nest needs the injection tokens before it calls one. */
  readonly name?: string;
  readonly imports?: ModuleMetadata['imports'];
  readonly inject?: FactoryProvider['inject'];
  readonly useFactory: (...injected: never[]) => ConnectionOptions | Promise<ConnectionOptions>;
}
