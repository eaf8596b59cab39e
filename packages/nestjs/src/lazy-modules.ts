// The only file that reaches into Nest's LazyModuleLoader. Nest calls no hook of a lazily loaded module, and has no event for it.
import { setImmediate } from 'node:timers/promises';
import { messageOf } from '#internal';
import { Logger } from '@nestjs/common';
import { type LazyModuleLoader, ModuleRef } from '@nestjs/core';
import { ConfigError } from 'leveret';
import type { NestModule } from './find-providers';

interface InstanceLoader {
  createInstancesOfDependencies(modules: Map<string, NestModule>): Promise<void>;
}

/** Reports the modules that each `load()` builds, and makes that call wait for the outcome. */
export class LazyModules {
  /** Loads may overlap, and build the same module. */
  readonly #builds = new Set<readonly NestModule[]>();
  /** For each built module: calls `onLoaded` for its build, unless that is under way or has succeeded. */
  readonly #reports = new Map<NestModule, () => Promise<void>>();

  constructor(loader: LazyModuleLoader, onLoaded: (modules: readonly NestModule[]) => Promise<void>) {
    const instanceLoader = Reflect.get(loader, 'instanceLoader') as InstanceLoader;
    const build = instanceLoader.createInstancesOfDependencies.bind(instanceLoader);
    const load = loader.load.bind(loader);

    // A provider's constructor may have called load() already, so wrapping load() alone would miss modules.
    instanceLoader.createInstancesOfDependencies = async (byToken) => {
      const modules = [...byToken.values()];
      this.#builds.add(modules);
      await build(byToken).finally(() => this.#builds.delete(modules));
      const added = modules.filter((module) => !this.#reports.has(module));
      let outcome: Promise<void> | undefined;
      const report = () =>
        // Nest 12 resolves no scoped provider of a module until its load() has returned.
        (outcome ??= setImmediate()
          .then(() => onLoaded(added))
          .catch((error: unknown) => {
            outcome = undefined;
            throw error;
          }));
      for (const module of added) this.#reports.set(module, report);
      report().catch((error: unknown) =>
        new Logger('Leveret').error(`The listeners of a lazily loaded module cannot start. ${messageOf(error)}`),
      );
    };

    loader.load = async (...args) => {
      const moduleRef = await load(...args);
      const modules = new Set([...this.#reports.keys()].filter((each) => moduleRefOf(each) === moduleRef));
      for (const module of modules) for (const imported of module.imports) modules.add(imported);
      await Promise.all([...modules].flatMap((module) => this.#reports.get(module)?.() ?? []));
      return moduleRef;
    };
  }

  /** A load registers a module first, then gives it placeholders for its providers, and then makes them. */
  isBuilt(module: NestModule): boolean {
    const hasInstance = !!module.providers.get(module.metatype)?.instance;
    return hasInstance && ![...this.#builds].some((modules) => modules.includes(module));
  }
}

export function lazyConnectionError(): ConfigError {
  return new ConfigError(
    'A lazily loaded module imports RabbitModule, whose connection Nest would neither start nor close. Import it in the ' +
      'root module instead. It is global, so the lazy module can still use it.',
  );
}

function moduleRefOf(module: NestModule): ModuleRef {
  return module.getProviderByKey<ModuleRef>(ModuleRef).instance;
}
