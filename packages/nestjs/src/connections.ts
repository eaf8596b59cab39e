import { quote, ServiceInfo, suggest } from '#internal';
import { Inject, Injectable } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import { ConfigError } from 'leveret';
import { Connection } from './connection';
import { connectionNameOf } from './connection-names';
import { findProviders } from './find-providers';

/** Starts and stops the connections of one Nest application together. */
@Injectable()
export class Connections {
  readonly #modules: ModulesContainer;
  #all: Connection[] = [];
  #connected: Promise<void> | undefined;
  #isClosing = false;

  constructor(@Inject(ModulesContainer) modules: ModulesContainer) {
    this.#modules = modules;
  }

  connect(): Promise<void> {
    // A testing module and the application made from it each run the hooks.
    return (this.#connected ??= this.#orClose(async () => {
      this.#assignProviders();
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

  #assignProviders(): void {
    const providers = findProviders(this.#modules);
    this.#all = providers.flatMap(({ service }) => (service instanceof Connection ? [service] : []));
    const names = this.#all.map(({ name }) => name);
    const problems = names
      .filter((name, index) => names.indexOf(name) < index)
      .map(
        (name) =>
          `RabbitModule is imported twice with ${name === undefined ? 'no name' : `the name ${quote(name)}`}. ` +
          'It is global: import it once for each broker, and set a different name for each additional broker.',
      );
    for (const provider of providers) {
      const { service } = provider;
      const name = connectionNameOf(service);
      const info = new ServiceInfo(service);
      if (name === undefined && !info.isDecorated) {
        for (const connection of this.#all) if (connection.hasHandlerIn(service)) connection.add(provider);
        continue;
      }
      const connection = this.#all.find((each) => each.name === name);
      if (!connection) problems.push(`${info.name}: ${whyNone(name, names)}`);
      else if (info.isDecorated || connection.hasHandlerIn(service)) connection.add(provider);
    }
    if (problems.length > 0) throw new ConfigError(problems);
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

function whyNone(name: string | undefined, names: readonly (string | undefined)[]): string {
  const known = [...new Set(names)].filter((each) => each !== undefined);
  return name === undefined
    ? `every connection has a name, so this class must choose one. Add @RabbitConnection(${known.map(quote).join(' or ')}).`
    : `no connection is named ${quote(name)}. Import RabbitModule.forRoot({ name }) for it. ${suggest(name, known)}`;
}
