import type { IsContract, MessageContract, PayloadFor, ResultFor } from '../contracts/contract-types';
import type { PayloadOf, PayloadType } from '../conversion/payload-type';
import type { BatchOptions, HandlerOptions, ListenerOptions } from '../listener/options/listener-options';
import { annotate, type ClassOrMethodDecorator } from './metadata';

/**
 * `unknown` if the method has a parameter for the payload. Otherwise, a type that causes a compile error. Parameter
 * decorators can put the payload in any position, so any parameter counts. A method with no parameters also passes.
 */
export type TakesPayload<M extends (...args: never[]) => unknown, Payload> = unknown extends Payload
  ? unknown
  : Parameters<M> extends infer Args extends readonly unknown[]
    ? Args extends readonly []
      ? unknown
      : true extends { [K in keyof Args]: [Payload] extends [Args[K]] ? true : false }[number]
        ? unknown
        : { 'no parameter takes the payload that `type` gives': Payload }
    : never;

/**
 * A method decorator that causes a compile error if the handler does not match `type`. It works with both standard
 * decorators and `experimentalDecorators`.
 */
export interface HandlerDecorator<Payload> {
  /** The form for `experimentalDecorators`. */
  <M extends (...args: never[]) => unknown>(
    target: object,
    key: string | symbol,
    descriptor: TypedPropertyDescriptor<M> & TakesPayload<M, Payload>,
  ): void;
  /** The form for standard decorators. */
  <M extends (...args: never[]) => unknown>(
    method: M & TakesPayload<M, Payload>,
    context: ClassMethodDecoratorContext,
  ): void;
}

/**
 * Like HandlerDecorator, for the `message` option. One signature serves both standard decorators and
 * `experimentalDecorators`, which keeps compile errors short.
 */
export type ContractDecorator<Payload, Result = unknown> = <Target, Method = never>(
  target: Target,
  // `unknown` if the method matches its contract. Otherwise, the text of the compile error.
  key: ([Method] extends [never] ? Target : Method) extends infer Handler extends (...args: never[]) => unknown
    ? unknown extends TakesPayload<Handler, Payload>
      ? [ReturnType<Handler>] extends [Result]
        ? unknown
        : 'the method must return the reply of its contract'
      : 'no parameter takes the payload of its contract'
    : 'a contract belongs on a method',
  descriptor?: TypedPropertyDescriptor<Method>,
) => void;

/** The decorator for a class whose `@RabbitHandler` methods share a queue. */
export type ListenerClassDecorator = (
  target: abstract new (...args: never[]) => unknown,
  context?: ClassDecoratorContext,
) => void;

/**
 * Makes a method a batch handler. The method receives `(payloads, deliveries)`, and `type` is the type of one payload.
 */
export function RabbitListener<
  Type extends PayloadType | undefined = undefined,
  Contract extends MessageContract | undefined = MessageContract | undefined,
>(
  options: ListenerOptions<Type, Contract> & { readonly batch: BatchOptions },
): HandlerDecorator<unknown extends PayloadFor<Type, Contract> ? unknown : PayloadFor<Type, Contract>[]>;
/**
 * Makes a method the handler of a queue. The method receives `(payload, delivery)`, or the values that its parameter
 * decorators select. On a class, it shares the queue among the methods that have `@RabbitHandler`.
 */
export function RabbitListener<
  Type extends PayloadType | undefined = undefined,
  Contract extends MessageContract | undefined = MessageContract | undefined,
>(
  options?: ListenerOptions<Type, Contract>,
): IsContract<Contract> extends true
  ? ContractDecorator<PayloadOf<Contract>, ResultFor<Contract>>
  : HandlerDecorator<PayloadOf<Type>> & ListenerClassDecorator;
export function RabbitListener(options: ListenerOptions = {}): unknown {
  return annotate('RabbitListener', options);
}

/**
 * Routes some of the messages of the class's `@RabbitListener` to this method. The first matching handler gets the
 * message.
 */
export function RabbitHandler<
  Type extends PayloadType | undefined = undefined,
  Contract extends MessageContract | undefined = MessageContract | undefined,
>(
  options: HandlerOptions<Type, Contract> = {},
): IsContract<Contract> extends true
  ? ContractDecorator<PayloadOf<Contract>, ResultFor<Contract>>
  : HandlerDecorator<PayloadOf<Type>> {
  return annotate('RabbitHandler', options) as never;
}

/**
 * Sets where a handler's result is sent when the message has no `replyTo`. On a class, it applies to all the handlers.
 * `key` defaults to `''`.
 */
export function SendTo(exchange: string, key = ''): ClassOrMethodDecorator {
  return annotate('SendTo', { exchange, key });
}
