// All that enhancers need beyond Nest's documented API is here. test/nestjs/enhancers.test.ts pins it on each major.
import type { ListenerMethod } from '#internal';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum';
import { type ContextId, ExternalContextCreator, type NestContainer } from '@nestjs/core';
import { ExternalExceptionFilterContext } from '@nestjs/core/exceptions/external-exception-filter-context';
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host';
import type { Method } from './declared-enhancers';
import type { Provider } from './find-providers';
import { Refusals } from './refusals';

export type Invoke = ListenerMethod['picks'][number];

const CONTEXT_TYPE = 'rabbitmq';
/** A pipe sees it as `'body'`. */
const PAYLOAD: unknown = RouteParamtypes.BODY;
const NOT_PIPED: unknown = RouteParamtypes.REQUEST;
// Nest's own last resort would log each failure a second time, and ack a message whose async filter returns nothing.
const WITHOUT_FILTERS = { guards: true, interceptors: true, filters: false };

/** Nest's guards, interceptors, pipes and filters around one listener method. */
export class NestPipeline {
  readonly #provider: Provider;
  readonly #methodName: string;
  readonly #creator: ExternalContextCreator;
  readonly #filters: ExternalExceptionFilterContext;
  readonly #refusals = new Refusals();

  constructor(provider: Provider, method: ListenerMethod) {
    const { module } = provider;
    const modules = new Map([[module.token, module]]);
    // Global enhancers come from the container's applicationConfig, and this one has none.
    const container = { getModules: () => modules } as unknown as NestContainer;
    this.#provider = provider;
    this.#methodName = String(method.member);
    this.#filters = new ExternalExceptionFilterContext(container);
    const creator = (this.#creator = ExternalContextCreator.fromContainer(container));
    const createGuardsFn = creator.createGuardsFn.bind(creator);
    const getParamValue = creator.getParamValue.bind(creator);
    const parameters = parametersOf(method);
    // Nest 11 does not find a controller's module by itself.
    creator.getContextModuleKey = () => module.token;
    creator.getMetadata = () => parameters;
    creator.createGuardsFn = (...args) => {
      const guard = createGuardsFn(...args) as ((args: unknown[]) => Promise<void>) | null;
      return guard && ((given: unknown[]) => this.#refusals.watch('guard', guard(given)));
    };
    creator.getParamValue = async (value, metadata, pipes) =>
      metadata.type === PAYLOAD ? this.#refusals.watch('pipe', getParamValue(value, metadata, pipes)) : value;
  }

  /** `contextId` is the one in which the instance was made, unless it is a singleton. */
  bind(instance: object, callback: Method, contextId: ContextId | undefined): Invoke {
    const { module, wrapper } = this.#provider;
    const run = this.#creator.create(
      instance,
      callback,
      this.#methodName,
      undefined,
      undefined,
      contextId,
      wrapper.id,
      WITHOUT_FILTERS,
      CONTEXT_TYPE,
    );
    const filters = this.#filters.create(instance, callback as () => void, module.token, contextId, wrapper.id);
    const filter = async (error: unknown, args: unknown[]) => {
      const host = new ExecutionContextHost(args);
      host.setType(CONTEXT_TYPE);
      const result: unknown = await this.#creator.transformToResult(await filters.invokeCustomFilters(error, host));
      if (result === undefined || result === null) throw error;
      return result;
    };
    return (...args) =>
      run(...args)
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

/** Leveret's parameter decorators, in the form in which Nest keeps its own. */
function parametersOf({ service, member, picks, payloadIndex }: ListenerMethod) {
  const parameters = picks.map((extractValue, index) => ({
    index,
    extractValue,
    type: index === payloadIndex ? PAYLOAD : NOT_PIPED,
    pipes: [],
  }));
  return {
    argsLength: picks.length,
    paramtypes: Reflect.getMetadata('design:paramtypes', service, member) as unknown,
    getParamsMetadata: () => parameters,
  } as unknown as ReturnType<ExternalContextCreator['getMetadata']>;
}
