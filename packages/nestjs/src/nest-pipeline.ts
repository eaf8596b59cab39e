// All that enhancers need beyond Nest's documented API is here. test/nestjs/enhancers.test.ts pins it on each major.
import type { ListenerMethod } from '#internal';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum';
import { type ContextId, ExternalContextCreator, type NestContainer } from '@nestjs/core';
import { ExternalExceptionFilterContext } from '@nestjs/core/exceptions/external-exception-filter-context';
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host';
import { Injector } from '@nestjs/core/injector/injector';
import type { PipesContextCreator } from '@nestjs/core/pipes/pipes-context-creator';
import type { Delivery } from 'leveret';
import type { Method } from './declared-enhancers';
import type { Provider } from './find-providers';
import type { GlobalEnhancers } from './global-enhancers';
import { CONTEXT_TYPE, nestParametersOf } from './nest-parameters';
import { Refusals } from './refusals';

export type Invoke = ListenerMethod['picks'][number];
type Given = Parameters<Invoke>[1];

/** A pipe sees it as `'body'`. */
const PAYLOAD: unknown = RouteParamtypes.BODY;
const NOT_PIPED: unknown = RouteParamtypes.REQUEST;
// Nest's own last resort would log each failure a second time, and ack a message whose async filter returns nothing.
const WITHOUT_FILTERS = { guards: true, interceptors: true, filters: false };

/** Nest's guards, interceptors, pipes and filters around one listener method. */
export class NestPipeline {
  readonly #provider: Provider;
  readonly #method: ListenerMethod;
  readonly #globals: GlobalEnhancers | undefined;
  readonly #creator: ExternalContextCreator;
  readonly #filters: ExternalExceptionFilterContext;
  readonly #refusals = new Refusals();

  /** `globals` are the global enhancers, if they are to run. */
  constructor(provider: Provider, method: ListenerMethod, globals: GlobalEnhancers | undefined) {
    const { module } = provider;
    const modules = new Map([[module.token, module]]);
    const container = { getModules: () => modules, applicationConfig: globals?.config } as unknown as NestContainer;
    this.#provider = provider;
    this.#method = method;
    this.#globals = globals;
    this.#filters = new ExternalExceptionFilterContext(container, globals?.config);
    const creator = (this.#creator = ExternalContextCreator.fromContainer(container));
    const createGuardsFn = creator.createGuardsFn.bind(creator);
    const getParamValue = creator.getParamValue.bind(creator);
    const createPipesFn = creator.createPipesFn.bind(creator);
    const parameters = parametersOf(method, creator);
    // Nest 11 does not find a controller's module by itself.
    creator.getContextModuleKey = () => module.token;
    creator.getMetadata = () => parameters;
    creator.createGuardsFn = (...args) => {
      const guard = createGuardsFn(...args) as ((args: unknown[]) => Promise<void>) | null;
      return guard && ((given: unknown[]) => this.#refusals.watch('guard', guard(given)));
    };
    // Nest's own would fail on an empty Observable, and go on after an abort.
    creator.transformToResult = (result: unknown) => Promise.resolve(result);
    creator.getParamValue = async (value, metadata, pipes) =>
      metadata.type === NOT_PIPED ? value : this.#refusals.watch('pipe', getParamValue(value, metadata, pipes));
    creator.createPipesFn = (...args) => {
      const applyPipes = createPipesFn(...args)!;
      return (values: unknown[], ...given: unknown[]) => {
        // The guards and interceptors have entered their async contexts by now.
        method.keepContext(deliveriesOf(given[1] as Given));
        return applyPipes(values, ...given);
      };
    };
  }

  get hasScopedGlobals(): boolean {
    return !!this.#globals?.scoped.length;
  }

  /** Nest creates these by itself only for a controller. */
  async loadScopedGlobals(contextId: ContextId): Promise<void> {
    const { wrapper } = this.#provider;
    const holder = { getEnhancersMetadata: () => this.#globals!.scoped } as unknown as typeof wrapper;
    if (this.hasScopedGlobals) await new Injector().loadEnhancersPerContext(holder, contextId, wrapper);
  }

  /** `contextId` is the one in which the instance was made, unless it is a singleton. */
  bind(instance: object, callback: Method, contextId: ContextId | undefined): Invoke {
    const { module, wrapper } = this.#provider;
    const run = this.#creator.create(
      instance,
      callback,
      String(this.#method.member),
      undefined,
      undefined,
      contextId,
      wrapper.id,
      WITHOUT_FILTERS,
      CONTEXT_TYPE,
    );
    const filters = this.#filters.create(instance, callback as () => void, module.token, contextId, wrapper.id);
    const finish = (result: unknown, [, given]: Parameters<Invoke>) =>
      this.#method.finalResult(result, deliveriesOf(given));
    const filter = async (error: unknown, args: Parameters<Invoke>) => {
      const host = new ExecutionContextHost(args);
      host.setType(CONTEXT_TYPE);
      const result: unknown = await finish(await filters.invokeCustomFilters(error, host), args);
      if (result === undefined || result === null) throw error;
      return result;
    };
    return (...args) =>
      run(...args)
        .then((result: unknown) => finish(result, args))
        .catch((error: unknown) => filter(error, args))
        .catch((error: unknown) => Promise.reject(this.#refusals.toFailure(error)));
  }
}

/** Whether Nest has an instance of this enhancer for the provider. It makes none for a value or a factory's product. */
export function canResolve({ module, wrapper }: Provider, type: object): boolean {
  const enhancer = module.injectables.get(type as Method);
  if (!enhancer) return false;
  const isShared = enhancer.isDependencyTreeStatic() && !enhancer.isTransient;
  return isShared || (wrapper.getEnhancersMetadata() ?? []).includes(enhancer);
}

export function deliveriesOf(given: Given): readonly Delivery[] {
  return Array.isArray(given) ? given : [given as Delivery];
}

/** Leveret's parameter decorators and Nest's, in the form in which Nest keeps its own. */
function parametersOf(method: ListenerMethod, creator: ExternalContextCreator) {
  const { service, member, picks, payloadIndex } = method;
  const ofNest = nestParametersOf(method);
  const pipesCreator = Reflect.get(creator, 'pipesContextCreator') as PipesContextCreator;
  const getParamsMetadata = (_module: string, contextId: ContextId, inquirerId: string) =>
    picks.map((extractValue, index) => {
      const own = { type: index === payloadIndex ? PAYLOAD : NOT_PIPED, pipes: [] };
      const { pipes = [], ...parameter } = ofNest.find((each) => each.index === index) ?? own;
      return {
        ...parameter,
        index,
        extractValue,
        pipes: pipesCreator.createConcreteContext([...pipes], contextId, inquirerId),
      };
    });
  return {
    argsLength: picks.length,
    paramtypes: Reflect.getMetadata('design:paramtypes', service, member) as unknown,
    getParamsMetadata,
  } as unknown as ReturnType<ExternalContextCreator['getMetadata']>;
}
