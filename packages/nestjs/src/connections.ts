import { quote, ServiceInfo, suggest } from '#internal';
import { Inject, Injectable } from '@nestjs/common';
import { LazyModuleLoader, ModulesContainer } from '@nestjs/core';
import { ConfigError } from 'leveret';
import { Connection } from './connection';
import { connectionNameOf } from './connection-names';
import { findProviders, type NestModule, type Provider } from './find-providers';
import { LazyModules, lazyConnectionError } from './lazy-modules';

/** Starts and stops the connections of one Nest application together. */
@Injectable()
export class Connections {
  readonly #modules: ModulesContainer;
  readonly #lazy: LazyModules;
  #known: readonly Provider[] = [];
  /** Those that connect() found. Early releases of Nest 11 build a module again for each lazy one that imports it. */
  #firstModules: readonly NestModule[] = [];
  #all: Connection[] = [];
  #connected: Promise<void> | undefined;
  #isClosing = false;

  constructor(@Inject(ModulesContainer) modules: ModulesContainer, @Inject(LazyModuleLoader) loader: LazyModuleLoader) {
    this.#modules = modules;
    this.#lazy = new LazyModules(loader, (loaded) => this.#addLoaded(loaded));
  }

  connect(): Promise<void> {
    // A testing module and the application made from it each run the hooks.
    return (this.#connected ??= this.#orClose(async () => {
      this.#firstModules = [...this.#modules.values()].filter((each) => this.#lazy.isBuilt(each));
      const providers = findProviders(this.#firstModules);
      this.#all = providers.flatMap(({ service }) => (service instanceof Connection ? [service] : []));
      for (const [connection, own] of this.#assign(providers)) connection.register(own);
      await this.#each((connection) => connection.rabbit.connect());
    }));
  }

  async consume(): Promise<void> {
    // A signal may close an HTTP application while its start hooks are still running.
    if (!this.#isClosing) await this.#orClose(() => this.#each((connection) => connection.consume()));
  }

  drain(): Promise<void> {
    this.#isClosing = true;
    return this.#each((connection) => connection.drain());
  }

  close(): Promise<void> {
    return this.#each((connection) => connection.close());
  }

  async #addLoaded(modules: readonly NestModule[]): Promise<void> {
    // Until then, connect() is yet to find them.
    if (!this.#connected) return;
    const added = modules.filter((each) => !this.#firstModules.includes(each));
    const providers = findProviders(added).filter((each) => !this.#known.some((known) => isSame(known, each)));
    if (providers.some(({ service }) => service instanceof Connection)) throw lazyConnectionError();
    const removers: (() => Promise<void>)[] = [];
    try {
      for (const [connection, own] of this.#assign(providers))
        if (!this.#isClosing) removers.push(await connection.add(own));
    } catch (error) {
      for (const remove of removers) await remove();
      this.#known = this.#known.filter((each) => !providers.includes(each));
      throw error;
    }
  }

  /** By connection, the providers that have something for it. */
  #assign(providers: readonly Provider[]): Map<Connection, Provider[]> {
    const assigned = new Map<Connection, Provider[]>();
    const add = (connection: Connection, provider: Provider) =>
      (assigned.get(connection) ?? assigned.set(connection, []).get(connection)!).push(provider);
    const names = this.#all.map(({ name }) => name);
    const problems = names
      .filter((name, index) => names.indexOf(name) < index)
      .map(
        (name) =>
          `RabbitModule is imported twice with ${name === undefined ? 'no name' : `the name ${quote(name)}`}. ` +
          'It is global: import it once for each broker, and set a different name for each additional broker.',
      );
    this.#known = [...this.#known, ...providers];
    for (const provider of providers) {
      const { service } = provider;
      const name = connectionNameOf(service);
      const info = new ServiceInfo(service);
      if (name === undefined && !info.isDecorated) {
        for (const connection of this.#all) if (connection.hasHandlerIn(service)) add(connection, provider);
        continue;
      }
      const connection = this.#all.find((each) => each.name === name);
      if (!connection) problems.push(`${info.name}: ${whyNone(name, names)}`);
      else if (info.isDecorated || connection.hasHandlerIn(service)) add(connection, provider);
    }
    if (problems.length > 0) throw new ConfigError(problems);
    return assigned;
  }

  /** Nest runs no closing hook after a failed start. */
  async #orClose(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      await this.drain();
      await this.close();
      throw error;
    }
  }

  async #each(step: (connection: Connection) => Promise<void>): Promise<void> {
    await Promise.all(this.#all.map(step));
  }
}

/** Several modules may provide one instance, and Nest builds a module anew for each `load(() => Reports.register())`. */
function isSame(a: Provider, b: Provider): boolean {
  const isTwin = a.module.metatype === b.module.metatype && a.wrapper.token === b.wrapper.token;
  return (
    a.service === b.service ||
    (isTwin && !(a.service instanceof Connection) && a.service.constructor === b.service.constructor)
  );
}

function whyNone(name: string | undefined, names: readonly (string | undefined)[]): string {
  const known = [...new Set(names)].filter((each) => each !== undefined);
  return name === undefined
    ? `every connection has a name, so this class must choose one. Add @RabbitConnection(${known.map(quote).join(' or ')}).`
    : `no connection is named ${quote(name)}. Import RabbitModule.forRoot({ name }) for it. ${suggest(name, known)}`;
}
