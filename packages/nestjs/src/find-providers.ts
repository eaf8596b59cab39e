import { type ModulesContainer } from '@nestjs/core';

export type NestModule = NonNullable<ReturnType<ModulesContainer['get']>>;

export interface Provider {
  readonly module: NestModule;
  /** Nest's record of it. */
  readonly wrapper: ReturnType<NestModule['getProviderByKey']>;
  /** The instance. For a scoped provider, the prototype of its instances. */
  readonly service: object;
  /** It is not a singleton, so each message gets an instance. */
  readonly isScoped?: true;
}

/** The providers and controllers of these modules. */
export function findProviders(modules: readonly NestModule[]): Provider[] {
  const found = modules.flatMap((module) =>
    [...module.providers.values(), ...module.controllers.values()].flatMap((wrapper): Provider[] => {
      if (wrapper.isAlias) return [];
      if (wrapper.isDependencyTreeStatic() && !wrapper.isTransient) {
        const instance: unknown = wrapper.instance;
        return typeof instance === 'object' && instance ? [{ module, wrapper, service: instance }] : [];
      }
      // Only its token can tell what a factory will make.
      const type = wrapper.isFactory ? wrapper.token : wrapper.metatype;
      if (typeof type !== 'function') return [];
      return [{ module, wrapper, service: type.prototype as object, isScoped: true }];
    }),
  );
  const byService = new Map<object, Provider>();
  for (const provider of found) {
    // A factory may pass on another module's instance, whose enhancers are in the module that made it.
    if (!byService.has(provider.service) || !provider.wrapper.isNotMetatype) byService.set(provider.service, provider);
  }
  return [...byService.values()];
}
