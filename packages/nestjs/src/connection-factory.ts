import { Inject, Injectable, Module } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import { Connection } from './connection';
import type { RabbitModuleFactoryOptions } from './module-options';

type Name = string | undefined;

/** Marks one import of RabbitModule. It is provided as a value, so it can be read before any factory has run. */
export class ModuleImport {
  constructor(
    readonly name: Name,
    /** Set by `forTest()`. */
    readonly testOptions?: RabbitModuleFactoryOptions,
  ) {}
}

/** Makes the connections of one Nest application. A `forRoot()` and a `forTest()` of the same name share theirs. */
@Injectable()
export class ConnectionFactory {
  readonly #modules: ModulesContainer;
  readonly #shared = new Map<Name, { promise: Promise<Connection>; resolve: (connection: Connection) => void }>();

  constructor(@Inject(ModulesContainer) modules: ModulesContainer) {
    this.#modules = modules;
  }

  forRoot(name: Name, options: RabbitModuleFactoryOptions): Connection {
    const tests = this.#imports.filter(({ testOptions }) => testOptions);
    if (tests.length === 0) return new Connection(name, options);
    const connection = new Connection(name, options, tests.find((each) => each.name === name)?.testOptions ?? {});
    this.#sharedAs(name).resolve(connection);
    return connection;
  }

  async forTest(name: Name, options: RabbitModuleFactoryOptions): Promise<Connection> {
    const hasRoot = this.#imports.some((each) => each.name === name && !each.testOptions);
    return hasRoot ? this.#sharedAs(name).promise : new Connection(name, {}, options);
  }

  get #imports(): ModuleImport[] {
    return [...this.#modules.values()]
      .map((module) => module.providers.get(ModuleImport)?.instance)
      .filter((instance) => instance instanceof ModuleImport);
  }

  #sharedAs(name: Name) {
    if (!this.#shared.has(name)) {
      let resolve!: (connection: Connection) => void;
      const promise = new Promise<Connection>((done) => (resolve = done));
      this.#shared.set(name, { promise, resolve });
    }
    return this.#shared.get(name)!;
  }
}

@Module({ providers: [ConnectionFactory], exports: [ConnectionFactory] })
export class RabbitFactoryModule {}
