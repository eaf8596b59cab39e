import { Inject, Module, type Type } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import { Connections } from './connections';
import { lazyConnectionError } from './lazy-modules';

/**
 * Nest runs the start hooks module by module, from the greatest distance to the least, and the closing hooks the other
 * way round. The root's is 1 and a global module's is Number.MAX_VALUE, so no import could place a module outside both.
 */
function setDistance(modules: ModulesContainer, type: Type, distance: number): void {
  for (const module of modules.values()) {
    if (module.metatype !== type) continue;
    // Nest measures no distance for a lazily loaded module, and calls none of its hooks.
    if (module.distance === 0) throw lazyConnectionError();
    module.distance = distance;
  }
}

/** First to start and last to close, so that every other hook can send. */
@Module({ providers: [Connections], exports: [Connections] })
class RabbitConnectionsModule {
  readonly #connections: Connections;

  constructor(@Inject(ModulesContainer) modules: ModulesContainer, @Inject(Connections) connections: Connections) {
    this.#connections = connections;
    setDistance(modules, RabbitConnectionsModule, Infinity);
  }

  onModuleInit(): Promise<void> {
    return this.#connections.connect();
  }

  onApplicationShutdown(): Promise<void> {
    return this.#connections.close();
  }
}

/** Last to start and first to close, so that a handler finds every provider ready. */
@Module({ imports: [RabbitConnectionsModule] })
export class RabbitListenersModule {
  readonly #connections: Connections;

  constructor(@Inject(ModulesContainer) modules: ModulesContainer, @Inject(Connections) connections: Connections) {
    this.#connections = connections;
    setDistance(modules, RabbitListenersModule, -Infinity);
  }

  onApplicationBootstrap(): Promise<void> {
    return this.#connections.consume();
  }

  onModuleDestroy(): Promise<void> {
    return this.#connections.drain();
  }
}
