import { ContextIdFactory, ModuleRef, type ModulesContainer } from '@nestjs/core';

export interface Provider {
  /** The instance; or with `resolve`, the prototype of those to come. */
  readonly service: object;
  /** For one that is no singleton: makes an instance, whose `REQUEST` is the argument. */
  readonly resolve?: (request: unknown) => Promise<object>;
}

/** The providers and controllers of all modules. */
export function findProviders(modules: ModulesContainer): Provider[] {
  const found = [...modules.values()].flatMap((module) =>
    [...module.providers.values(), ...module.controllers.values()].flatMap((wrapper): Provider[] => {
      if (wrapper.isAlias) return [];
      if (wrapper.isDependencyTreeStatic() && !wrapper.isTransient) {
        const instance: unknown = wrapper.instance;
        return typeof instance === 'object' && instance ? [{ service: instance }] : [];
      }
      // Only its token can tell what a factory will make.
      const type = wrapper.isFactory ? wrapper.token : wrapper.metatype;
      if (typeof type !== 'function') return [];
      const resolve = (request: unknown) => {
        const moduleRef = module.getProviderByKey<ModuleRef>(ModuleRef).instance;
        const contextId = ContextIdFactory.create();
        moduleRef.registerRequestByContextId(request, contextId);
        return moduleRef.resolve<object>(wrapper.token, contextId, { strict: true });
      };
      return [{ service: type.prototype as object, resolve }];
    }),
  );
  return [...new Map(found.map((provider) => [provider.service, provider])).values()];
}
