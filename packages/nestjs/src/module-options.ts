import type { FactoryProvider, ModuleMetadata } from '@nestjs/common';
import type { Duration, RabbitApplicationOptions } from 'leveret';

/**
 * The options of a RabbitApplication, for Nest. The services are Nest's providers and controllers. The default logger
 * is Nest's.
 */
export interface RabbitModuleOptions extends Omit<RabbitApplicationOptions, 'services' | 'resolve'> {
  /**
   * The connection's name, for use with a second broker. Pass it to `rabbitToken` and `@RabbitConnection`.
   * Default: none.
   */
  readonly name?: string;
  /** Runs no listeners. The exchanges and the queues that are not temporary are still declared. Default: false. */
  readonly sendOnly?: boolean;
  /**
   * Which of Nest's guards, pipes, interceptors and filters run for a message. `true` runs those of the method and its
   * class, `'global'` adds the global ones, and `false` runs none.
   * Default: like `true`, but a listener in a controller with class-level enhancers fails to start.
   */
  readonly enhancers?: boolean | 'global';
  /** How long to wait for running handlers when the application closes. Default: `30s`. */
  readonly stopTimeout?: Duration;
}

/** The options that `useFactory` returns. */
export type RabbitModuleFactoryOptions = Omit<RabbitModuleOptions, 'name'>;

/** The options of `RabbitModule.forRootAsync()`. */
export interface RabbitModuleAsyncOptions {
  /**
   * The connection's name. It is set here because Nest needs the injection tokens before it calls the factory.
   * Default: none.
   */
  readonly name?: string;
  /** The modules that export the providers in `inject`. Default: none. */
  readonly imports?: ModuleMetadata['imports'];
  /** The providers that `useFactory` gets as its arguments. Default: none. */
  readonly inject?: FactoryProvider['inject'];
  /** Returns the options of the connection. */
  readonly useFactory: (...injected: never[]) => RabbitModuleFactoryOptions | Promise<RabbitModuleFactoryOptions>;
}
