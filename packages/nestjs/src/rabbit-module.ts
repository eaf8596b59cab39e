import { checkArguments, is } from '#internal';
import { type DynamicModule, type FactoryProvider, Module } from '@nestjs/common';
import { RabbitAdmin, RabbitApplication, RabbitTemplate } from 'leveret';
import { Connection } from './connection';
import { ConnectionFactory, ModuleImport, RabbitFactoryModule } from './connection-factory';
import { type RabbitInjectable, rabbitToken } from './connection-names';
import { RabbitListenersModule } from './hook-modules';
import { loadHarness } from './load-harness';
import type { RabbitModuleAsyncOptions, RabbitModuleOptions } from './module-options';
import { RabbitHealthIndicator } from './rabbit-health-indicator';

const anyList = is.code('an array', Array.isArray);
const nameSchema = is.object<Pick<RabbitModuleOptions, 'name'>>({ name: is.name });
const asyncSchema = is.object<RabbitModuleAsyncOptions>(
  { name: is.name, imports: anyList, inject: anyList, useFactory: is.function },
  { required: ['useFactory'] },
);

/**
 * The Nest module. Import it once for each broker. It is global, and finds Leveret's decorators on all providers and
 * controllers.
 */
@Module({})
export class RabbitModule {
  /** Adds a connection, which starts and stops with Nest. */
  static forRoot({ name, ...options }: RabbitModuleOptions = {}): DynamicModule {
    return RabbitModule.forRootAsync({ name, useFactory: () => options });
  }

  /** Like `forRoot()`, with options that come from other providers. */
  static forRootAsync(options: RabbitModuleAsyncOptions): DynamicModule {
    checkArguments('RabbitModule', [asyncSchema, options]);
    const { name, imports = [], inject = [], useFactory } = options;
    return connectionModule(new ModuleImport(name), imports, {
      inject: [ConnectionFactory, ...inject],
      useFactory: async (factory: ConnectionFactory, ...injected: unknown[]) =>
        factory.forRoot(name, await useFactory(...(injected as never[]))),
    });
  }

  /**
   * Runs the usual providers on a `RabbitHarness` instead of a broker, and provides the harness itself. If another
   * module imports `forRoot()`, no connection uses its broker. These options then replace the options of the connection
   * with the same name.
   */
  static forTest({ name, ...options }: RabbitModuleOptions = {}): DynamicModule {
    checkArguments('RabbitModule', [nameSchema, { name }]);
    return connectionModule(new ModuleImport(name, options), [], {
      inject: [ConnectionFactory],
      useFactory: (factory: ConnectionFactory) => factory.forTest(name, options),
    });
  }
}

function connectionModule(
  moduleImport: ModuleImport,
  imports: NonNullable<DynamicModule['imports']>,
  connection: Pick<FactoryProvider<Connection>, 'inject' | 'useFactory'>,
): DynamicModule {
  const { name, testOptions } = moduleImport;
  const provide = (type: RabbitInjectable, pick: (connection: Connection) => unknown) => ({
    provide: name === undefined ? type : rabbitToken(type, name),
    inject: [Connection],
    useFactory: pick,
  });
  const exported = [
    provide(RabbitApplication, ({ rabbit }) => rabbit),
    provide(RabbitTemplate, ({ rabbit }) => rabbit.template),
    provide(RabbitAdmin, ({ rabbit }) => rabbit.admin),
    provide(RabbitHealthIndicator, ({ rabbit }) => new RabbitHealthIndicator(rabbit)),
    ...(testOptions ? [provide(loadHarness(), ({ harness }) => harness)] : []),
  ];
  return {
    module: RabbitModule,
    global: true,
    imports: [RabbitListenersModule, RabbitFactoryModule, ...imports],
    providers: [{ provide: ModuleImport, useValue: moduleImport }, { provide: Connection, ...connection }, ...exported],
    exports: exported.map((provider) => provider.provide),
  };
}
