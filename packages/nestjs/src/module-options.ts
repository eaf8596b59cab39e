import type { FactoryProvider, ModuleMetadata } from '@nestjs/common';
import type { Duration, RabbitApplicationOptions } from 'leveret';

/** The options of a RabbitApplication. Its services are the providers and controllers, and its logger is Nest's. */
export interface RabbitModuleOptions extends Omit<RabbitApplicationOptions, 'services' | 'resolve'> {
  /** For a second broker: what `rabbitToken` and `@RabbitConnection` call this connection. Default: none. */
  readonly name?: string;
  /** Declares the exchanges and the lasting queues, and runs no listener. Default: false. */
  readonly sendOnly?: boolean;
  /** Runs the guards, pipes, interceptors and filters of a listener method and its class. Default: false. */
  readonly enhancers?: boolean;
  /** How long running handlers get when the application closes. Default: `30s`. */
  readonly stopTimeout?: Duration;
}

/** What `useFactory` gives. */
export type RabbitModuleFactoryOptions = Omit<RabbitModuleOptions, 'name'>;

/** The options of `RabbitModule.forRootAsync()`. */
export interface RabbitModuleAsyncOptions {
  /** It stands outside the factory, since Nest needs the injection tokens before it calls one. Default: none. */
  readonly name?: string;
  /** The modules that provide what `inject` names. Default: none. */
  readonly imports?: ModuleMetadata['imports'];
  /** The providers that `useFactory` gets as its arguments. Default: none. */
  readonly inject?: FactoryProvider['inject'];
  /** Gives the options of the connection. */
  readonly useFactory: (...injected: never[]) => RabbitModuleFactoryOptions | Promise<RabbitModuleFactoryOptions>;
}
