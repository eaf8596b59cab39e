import type { ListenerMethod, MethodWrapper } from '#internal';
import { declaredEnhancers } from './declared-enhancers';
import { enhancedHandler } from './enhanced-handler';
import type { Provider } from './find-providers';
import { canResolve } from './nest-pipeline';

/** Decides, for each listener method of one connection, whether Nest's guards, pipes, interceptors and filters run. */
export class Enhancers {
  readonly #isOn: boolean;
  readonly #warn: (line: string) => void;
  readonly #providers = new Map<object, Provider>();
  /** A method may serve several listeners. */
  readonly #warned = new Set<string>();

  constructor(isOn: boolean, warn: (line: string) => void) {
    this.#isOn = isOn;
    this.#warn = warn;
  }

  /** `registered` is what the application was given for the provider. */
  add(registered: object, provider: Provider): void {
    this.#providers.set(registered, provider);
  }

  readonly wrap: MethodWrapper = (method) => {
    const declared = declaredEnhancers(method);
    if (declared.length === 0) return undefined;
    const decorators = [...new Set(declared.map(({ decorator }) => decorator))].join(', ');
    if (!this.#isOn) {
      this.#warnOnce(
        method,
        `${decorators} will not run for its messages. Set enhancers: true in RabbitModule's options.`,
      );
      return undefined;
    }
    const provider = this.#providers.get(method.service);
    if (!provider) {
      method.place.report(`${decorators} cannot run for a service that was passed to register(). Make it a provider.`);
      return undefined;
    }
    // Nest would skip these silently.
    for (const { decorator, enhancer } of declared) {
      if (typeof enhancer !== 'function' || canResolve(provider, enhancer)) continue;
      method.place.report(
        `${decorator}(${enhancer.name}) cannot run, because Nest has not created ${enhancer.name} for this provider. ` +
          "List the listener's class itself in providers, or pass an instance to the decorator.",
      );
    }
    return enhancedHandler(provider, method);
  };

  #warnOnce({ place }: ListenerMethod, problem: string): void {
    const line = `${place.toString()}: ${problem}`;
    if (!this.#warned.has(line)) this.#warn(line);
    this.#warned.add(line);
  }
}
