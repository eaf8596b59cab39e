import { checkArguments, is } from '#internal';
import { type DynamicModule, Module } from '@nestjs/common';
import { RabbitAdmin, RabbitApplication, RabbitTemplate } from 'leveret';
import { Connection } from './connection';
import { rabbitToken } from './connection-names';
import { RabbitListenersModule } from './hook-modules';
import type { RabbitModuleAsyncOptions, RabbitModuleOptions } from './module-options';

const anyList = is.code('a list', Array.isArray);
const asyncSchema = is.object<RabbitModuleAsyncOptions>(
  { name: is.name, imports: anyList, inject: anyList, useFactory: is.function },
  { required: ['useFactory'] },
);

/** Import it once for each broker. It is global, and finds the decorators on all providers and controllers. */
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
    const provide = (type: Parameters<typeof rabbitToken>[0], pick: (rabbit: RabbitApplication) => object) => ({
      provide: name === undefined ? type : rabbitToken(type, name),
      inject: [Connection],
      useFactory: ({ rabbit }: Connection) => pick(rabbit),
    });
    const exported = [
      provide(RabbitApplication, (rabbit) => rabbit),
      provide(RabbitTemplate, (rabbit) => rabbit.template),
      provide(RabbitAdmin, (rabbit) => rabbit.admin),
    ];
    const connection = {
      provide: Connection,
      inject,
      useFactory: async (...injected: unknown[]) => new Connection(name, await useFactory(...(injected as never[]))),
    };
    return {
      module: RabbitModule,
      global: true,
      imports: [RabbitListenersModule, ...imports],
      providers: [connection, ...exported],
      exports: exported.map((provider) => provider.provide),
    };
  }
}
