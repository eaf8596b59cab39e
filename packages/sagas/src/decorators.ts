import {
  ConfigError,
  forPlugin,
  type InputOf,
  type MessageContract,
  type PayloadOf,
  type PluginAnnotation,
} from 'leveret';
import { expectDefinition, type SagaDefinition } from './define-saga.js';
import type { Handle, Registration } from './routes.js';
import { PLUGIN, registrationOf, type SagaSource } from './saga-builder.js';
import type {
  EndedSagaContext,
  SagaContext,
  SagaEffects,
  SagaKey,
  SagaListenerOptions,
  StartingSagaContext,
  StateOf,
} from './saga-types.js';

type Mark =
  | ({ readonly kind: 'saga' } & Omit<SagaSource, 'registrations'>)
  | { readonly kind: Registration['kind']; readonly subject: unknown; readonly options?: unknown };

/**
 * A decorator for a saga's method, with standard decorators or `experimentalDecorators`. It reads the saga from the type of
 * the method's last parameter. If the method does not fit, the compile error says why.
 */
export type SagaDecorator<Kind extends 'start' | 'on' | 'timer' | 'afterEnd', Subject, State = unknown> = <
  Target,
  Method = never,
>(
  target: Target,
  key: ([Method] extends [never] ? Target : Method) extends infer Handler extends (...args: never[]) => unknown
    ? (Kind extends 'timer' ? [unknown, ...Parameters<Handler>] : Parameters<Handler>) extends infer Args extends
        readonly unknown[]
      ? (
          Args[1] extends SagaEffects<infer Definition, infer Transaction>
            ? [Definition, Transaction]
            : [SagaDefinition, unknown]
        ) extends [infer Definition extends SagaDefinition, infer Transaction]
        ? [
            Subject,
            {
              start: StartingSagaContext<Definition, Transaction>;
              on: SagaContext<Definition, Transaction>;
              timer: SagaContext<Definition, Transaction>;
              afterEnd: EndedSagaContext<Definition, Transaction>;
            }[Kind],
          ] extends [Args extends readonly [] ? unknown : Args[0], Args extends readonly [unknown?] ? unknown : Args[1]]
          ? [Kind extends 'timer' ? Subject : never] extends [Definition['timers'][number]]
            ? (SagaDefinition extends Definition ? never : StateOf<Definition>) extends State
              ? [Awaited<ReturnType<Handler>>] extends [
                  Kind extends 'start' ? (SagaDefinition extends Definition ? {} : InputOf<Definition['state']>) : void,
                ]
                ? unknown
                : Kind extends 'start'
                  ? 'the method must return the state. For a state with literals, declare the return type StateOf<typeof YourSaga>'
                  : 'only a start handler returns a value'
              : '"when" does not take the state of this saga'
            : 'the saga has no timer of this name'
          : 'the parameters are not the payload of the contract and the context of this kind of handler'
        : never
      : never
    : 'this belongs on a method',
  descriptor?: TypedPropertyDescriptor<Method>,
) => void;

const mark = (value: Mark) => forPlugin(PLUGIN, value) as never;

/**
 * Makes a service class a saga. Its application must use a `Sagas` plugin.
 *
 * @example
 * \@Saga(Order, { concurrency: 10 })
 * class OrderProcess {
 *   \@SagaStart(OrderPlaced, { key: 'id' })
 *   place(order: PayloadOf<typeof OrderPlaced>, saga: StartingSagaContext<typeof Order>) {
 *     return { paid: false };
 *   }
 * }
 */
export function Saga<Definition extends SagaDefinition>(
  definition: Definition,
  options: SagaListenerOptions = {},
): <Class extends abstract new (...args: never[]) => unknown>(
  target: Class &
    (true extends {
      [Name in keyof InstanceType<Class>]: InstanceType<Class>[Name] extends (...args: infer Args) => unknown
        ? [Extract<Args[number], { readonly '~saga': unknown }>['~saga']] extends [infer Other]
          ? [Other] extends [never]
            ? false
            : Definition extends Other
              ? false
              : true
          : false
        : false;
    }[keyof InstanceType<Class>]
      ? 'a method takes the context of another saga'
      : unknown),
  context?: ClassDecoratorContext,
) => void {
  return mark({ kind: 'saga', definition, options });
}

/** Like the builder's `start()`. The method gets the payload and a StartingSagaContext, and returns the first state. */
export function SagaStart<Contract extends MessageContract>(
  contract: Contract,
  options: { readonly key: SagaKey<PayloadOf<Contract>> },
): SagaDecorator<'start', PayloadOf<Contract>> {
  return mark({ kind: 'start', subject: contract, options });
}

/** Like the builder's `on()`. The method gets the payload and a SagaContext. */
export function SagaOn<Contract extends MessageContract, State = unknown>(
  contract: Contract,
  options: { readonly key: SagaKey<PayloadOf<Contract>>; readonly when?: (state: State) => boolean },
): SagaDecorator<'on', PayloadOf<Contract>, State> {
  return mark({ kind: 'on', subject: contract, options });
}

/** Like the builder's `timer()`. The method gets a SagaContext. */
export function SagaTimer<const Name extends string>(name: Name): SagaDecorator<'timer', Name> {
  return mark({ kind: 'timer', subject: name });
}

/** Like the builder's `afterEnd()`. The method gets the payload and an EndedSagaContext. */
export function SagaAfterEnd<Contract extends MessageContract>(
  contract: Contract,
  options: { readonly key: SagaKey<PayloadOf<Contract>> },
): SagaDecorator<'afterEnd', PayloadOf<Contract>> {
  return mark({ kind: 'afterEnd', subject: contract, options });
}

/** The saga that a service's decorators describe. */
export function sourceOf(service: object, annotations: readonly PluginAnnotation[]): SagaSource {
  const { name } = service.constructor;
  const marks = annotations.map(({ member, value }) => ({ member, ...(value as Mark) }));
  const [saga, another] = marks.filter((each) => each.kind === 'saga');
  if (!saga || another || saga.member !== undefined)
    throw new ConfigError(`${name}: it has a saga's decorators. Put @Saga(definition) on the class, once.`);
  expectDefinition(`@Saga on ${name}`, saga.definition);
  const registrations = marks.flatMap((each) => {
    if (each.kind === 'saga') return [];
    const { member, kind, subject, options } = each;
    if (member === undefined)
      throw new ConfigError(`${name}: only @Saga goes on the class. Move the others to methods.`);
    // Looked up at each call, so that a test's spy on the method is seen.
    const handle: Handle = (...args) => (service as Record<PropertyKey, Handle>)[member]!(...args);
    return [registrationOf(`${name}.${String(member)}`, kind, subject, options, handle)];
  });
  return { ...saga, registrations };
}
