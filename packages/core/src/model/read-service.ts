import type { MessageContract } from '../contracts/contract-types';
import { contractSchema } from '../contracts/define-message';
import type { PayloadType } from '../conversion/payload-type';
import { type Annotation, annotationsOf, type Member } from '../decorators/metadata';
import type { ParameterAnnotation } from '../decorators/parameter-decorators';
import type { Handler } from '../listener/options/handlers';
import {
  type HandlerOptions,
  handlerSchema,
  type ListenerOptions,
  listenerSchema,
} from '../listener/options/listener-options';
import { check } from '../support/check';
import { OptionPath } from '../support/option-path';
import { is, type Schema } from '../support/schema';
import { suggest } from '../support/suggest';
import { quote } from '../support/text';
import { type ExchangeDefinition, exchangeSchema, type QueueDefinition, queueSchema } from '../topology/definitions';
import type { Blueprint } from './blueprint';
import type { CheckedOptions } from './check-options';
import { methodHandler, type MethodWrapper } from './method-handler';
import { classNameOf, methodsOf, namedHandlers } from './named-handlers';
import { Selectors } from './selectors';
import type { ContractBinding } from './service-info';

type Decorator = Annotation['decorator'];
/** A method, or nothing for the class. */
type Target = Member | undefined;

const sendToSchema = is.object<Handler['sendTo'] & {}>(
  { exchange: is.nameOrEmpty, key: is.nameOrEmpty },
  {
    required: ['exchange'],
    rule({ exchange, key }, place) {
      if (exchange === '' && !key)
        place.report("it has no destination. Name an exchange, or a queue: @SendTo('', queue).");
    },
  },
);

const bindsSchema = is.object<ContractBinding>({ queue: is.name, message: contractSchema });

/** Adds to the blueprint what a service's decorators say, and the listeners that the options make of its methods. */
export function readService(
  service: object,
  blueprint: Blueprint,
  checked: CheckedOptions,
  wrapper?: MethodWrapper,
): void {
  new ServiceReader(service, blueprint, checked, wrapper).read();
}

class ServiceReader {
  readonly #service: object;
  readonly #blueprint: Blueprint;
  readonly #checked: CheckedOptions;
  readonly #wrapper: MethodWrapper | undefined;
  readonly #className: string;
  readonly #annotations: readonly Annotation[];
  /** The methods that some listener calls. */
  readonly #called = new Set<Target>();

  constructor(service: object, blueprint: Blueprint, checked: CheckedOptions, wrapper: MethodWrapper | undefined) {
    this.#service = service;
    this.#blueprint = blueprint;
    this.#checked = checked;
    this.#wrapper = wrapper;
    this.#className = classNameOf(service);
    this.#annotations = annotationsOf(service);
  }

  read(): void {
    const named = namedHandlers(this.#checked.options).filter(({ className }) => className === this.#className);
    if (this.#annotations.length === 0 && named.length === 0) {
      this.#place(undefined).report(
        'it is among the services, but has no @RabbitListener, @Publishes, @Queue or @Exchange. Add one, or remove it from services.',
      );
    }
    for (const { id, method, type } of named) this.#readNamed(id, method, type);
    for (const target of new Set(this.#annotations.map(({ member }) => member))) this.#readTarget(target);
    this.#reportUncalled();
  }

  #readNamed(id: string, method: string, type: PayloadType | undefined): void {
    const place = this.#checked.place.at('listeners').at(id);
    const methods = methodsOf(this.#service);
    if (methods.includes(method))
      this.#blueprint.addListener({ id }, [this.#handler(method, { type }, { mayBeUnchecked: true })], place, id);
    else place.at('handler').report(`${this.#className} has no method ${quote(method)}. ${suggest(method, methods)}`);
  }

  #readTarget(target: Target): void {
    const place = this.#place(target);
    for (const exchange of this.#valid<ExchangeDefinition>(target, 'Exchange', exchangeSchema))
      this.#blueprint.addExchange(exchange, place);
    for (const contract of this.#valid<MessageContract[]>(target, 'Publishes', is.list(contractSchema, 1)).flat())
      this.#blueprint.addPublishes(contract, place);
    for (const { queue, message } of this.#valid<ContractBinding>(target, 'Binds', bindsSchema))
      this.#blueprint.bind(queue, message, place);
    const queues = this.#valid<QueueDefinition>(target, 'Queue', queueSchema);
    if (this.#given(target, 'RabbitListener').length === 0) {
      for (const queue of queues) this.#blueprint.addQueue(queue, place);
      return;
    }
    this.#called.add(target);
    const listeners = this.#valid<ListenerOptions>(target, 'RabbitListener', listenerSchema);
    if (queues.length < this.#given(target, 'Queue').length) return;
    for (const options of listeners) {
      const handlers = target === undefined ? this.#sharingHandlers(options) : [this.#handler(target, options)];
      // A class may also declare queues that have nothing to do with its listener.
      const isOwn = target !== undefined || options.queue === undefined;
      if (!isOwn) for (const queue of queues) this.#blueprint.addQueue(queue, place);
      this.#blueprint.addListener(options, handlers, place, place.toString(), { ownQueues: isOwn ? queues : [] });
    }
  }

  /** The `@RabbitHandler` methods, in the order in which they stand. */
  #sharingHandlers(listener: ListenerOptions): Handler[] {
    const methods = new Set(
      this.#annotations.flatMap((each) => (each.decorator === 'RabbitHandler' ? (each.member ?? []) : [])),
    );
    const place = this.#place(undefined);
    if (methods.size === 0)
      place.report(
        '@RabbitListener is on the class, but no method has @RabbitHandler. Add one, or move it to a method.',
      );
    for (const name of ['type', 'message'] as const)
      if (listener[name]) place.at(name).report('on a class, each @RabbitHandler has its own. Move it there.');
    const selectors = new Selectors();
    return [...methods].flatMap((method) =>
      this.#valid<HandlerOptions>(method, 'RabbitHandler', handlerSchema).map((options) => {
        const handler = this.#handler(method, options);
        return { ...handler, selector: selectors.add(String(method), options, handler, this.#place(method)) };
      }),
    );
  }

  #handler(
    method: Member,
    { message: contract, type = contract?.type }: Pick<HandlerOptions, 'message' | 'type'>,
    leniency?: { mayBeUnchecked: boolean },
  ): Handler {
    this.#called.add(method);
    const parameters = this.#given(method, 'Parameter') as ParameterAnnotation[];
    const [sendTo, another] =
      [method, undefined]
        .map((target) => this.#valid<Handler['sendTo']>(target, 'SendTo', sendToSchema))
        .find((all) => all.length > 0) ?? [];
    if (another)
      this.#place(method).report('it has @SendTo twice. Keep one; for several queues, bind them to its exchange.');
    const options = { ...leniency, wrapper: this.#wrapper };
    return {
      ...methodHandler(this.#service, method, parameters, type, this.#place(method), options),
      sendTo,
      contract,
    };
  }

  #reportUncalled(): void {
    const sharesAQueue = this.#given(undefined, 'RabbitListener').length > 0;
    for (const { decorator, member } of this.#annotations) {
      const place = this.#place(member);
      if (decorator === 'RabbitHandler') {
        if (member === undefined) place.report('@RabbitHandler goes on a method.');
        else if (!sharesAQueue)
          place.report('it has @RabbitHandler, but its class has no @RabbitListener. Add one there.');
      } else if (decorator === 'Parameter' || decorator === 'SendTo') {
        const isUsed =
          member === undefined
            ? this.#called.size > 0
            : this.#called.has(member) || this.#given(member, 'RabbitHandler').length > 0;
        const what = decorator === 'SendTo' ? '@SendTo' : 'parameter decorators';
        if (!isUsed) place.report(`it has ${what}, but nothing calls it. Add @RabbitListener.`);
      }
    }
  }

  #given(target: Target, decorator: Decorator): unknown[] {
    return this.#annotations
      .filter((each) => each.member === target && each.decorator === decorator)
      .map(({ value }) => value);
  }

  /** What the decorators were given, but for what is wrong and reported. */
  #valid<T>(target: Target, decorator: Decorator, schema: Schema): T[] {
    const { place, resolveName } = this.#checked;
    const at = new OptionPath(`@${decorator} on ${this.#place(target).toString()}`, place.problems);
    return this.#given(target, decorator).flatMap((value) => check(schema, value as T, at, resolveName) ?? []);
  }

  #place(target: Target): OptionPath {
    return new OptionPath(
      target === undefined ? this.#className : `${this.#className}.${String(target)}`,
      this.#checked.place.problems,
    );
  }
}
