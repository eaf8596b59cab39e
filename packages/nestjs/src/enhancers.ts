import type { ForeignParameter, ListenerMethod, Log, MethodWrapper } from '#internal';
import { type DeclaredEnhancer, declaredEnhancers } from './declared-enhancers';
import type { Provider } from './find-providers';
import { globalEnhancersOf } from './global-enhancers';
import type { RabbitModuleOptions } from './module-options';
import { enhancedHandler, plainHandler } from './nest-handlers';
import { nestParametersOf, toForeignParameter } from './nest-parameters';
import { canResolve, type Invoke, NestPipeline } from './nest-pipeline';

/** Decides, for each listener method of one connection, which of Nest's guards, pipes, interceptors and filters run. */
export class Enhancers implements MethodWrapper {
  readonly #option: RabbitModuleOptions['enhancers'];
  readonly #logger: Log;
  readonly #providers = new Map<object, Provider>();
  #hasToldOfGlobals = false;

  constructor(option: RabbitModuleOptions['enhancers'], logger: Log) {
    this.#option = option;
    this.#logger = logger;
  }

  /** Returns what to register with the application for this provider. */
  add(provider: Provider): object {
    const registered = provider.isScoped ? (Object.create(provider.service) as object) : provider.service;
    this.#providers.set(registered, provider);
    return registered;
  }

  parametersOf(service: object, member: ListenerMethod['member'], place: ListenerMethod['place']): ForeignParameter[] {
    const method = { service, member };
    return nestParametersOf(method).map((parameter) => toForeignParameter(parameter, method, place));
  }

  wrap(method: ListenerMethod): Invoke | undefined {
    const provider = this.#providers.get(method.service);
    const parameters = nestParametersOf(method);
    const ofParameters = parameters.flatMap(({ pipes = [] }) =>
      pipes.map((enhancer) => ({ decorator: 'a parameter pipe', enhancer, isOnClass: false })),
    );
    const declared = this.#option === false ? [] : [...declaredEnhancers(method), ...ofParameters];
    if (!provider) {
      if (declared.length > 0 || parameters.length > 0 || this.#option === 'global')
        method.place.report(
          "Nest's decorators and enhancers cannot run for a service that was passed to register(). Make it a provider.",
        );
      return undefined;
    }

    this.#check(declared, provider, method);
    const globals = this.#globalsFor(provider);
    if (declared.length > 0 || globals)
      return enhancedHandler(method, provider, new NestPipeline(provider, method, globals));
    return provider.isScoped || parameters.length > 0 ? plainHandler(method, provider) : undefined;
  }

  checkUnwrapped(service: object, members: readonly ListenerMethod['member'][], place: ListenerMethod['place']): void {
    if (this.#providers.get(service)?.isScoped)
      place.report(
        'a plugin calls its methods, so it must be a singleton. Remove its scope, and its scoped dependencies.',
      );
    const declared = this.#option === false ? [] : members.flatMap((member) => declaredEnhancers({ service, member }));
    for (const decorator of new Set(declared.map((each) => each.decorator)))
      place.report(
        `${decorator} would not run, because a plugin calls its methods. Use the listener option interceptors.`,
      );
  }

  #check(declared: readonly DeclaredEnhancer[], provider: Provider, { place }: ListenerMethod): void {
    const { module, wrapper } = provider;
    const onClass = new Set(declared.filter(({ isOnClass }) => isOnClass).map(({ decorator }) => decorator));
    if (this.#option === undefined && onClass.size > 0 && module.controllers.get(wrapper.token) === wrapper)
      place.report(
        `its controller has ${[...onClass].join(', ')}, which may be written for HTTP. To run them for messages too, set ` +
          "enhancers: true in RabbitModule's options. Otherwise move the listener to a provider.",
      );
    // Nest would skip these silently.
    for (const { decorator, enhancer } of declared) {
      if (typeof enhancer !== 'function' || canResolve(provider, enhancer)) continue;
      place.report(
        `${decorator}(${enhancer.name}) cannot run, because Nest has not created ${enhancer.name} for this provider. ` +
          "List the listener's class itself in providers, or pass an instance to the decorator.",
      );
    }
  }

  #globalsFor({ module }: Provider) {
    const globals = globalEnhancersOf(module);
    if (this.#option === 'global') return globals;
    if (globals && !this.#hasToldOfGlobals)
      this.#logger.warn(
        `Nest's global enhancers (${globals.names.join(', ')}) do not run for messages. To run them, set enhancers: ` +
          "'global' in RabbitModule's options.",
        { event: 'listener.warning' },
      );
    this.#hasToldOfGlobals = true;
    return undefined;
  }
}
