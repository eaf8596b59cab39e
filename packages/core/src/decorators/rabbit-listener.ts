import type { PayloadOf, PayloadType } from '../conversion/payload-type';
import type { ListenerOptions } from '../listener/listener-options';
import { annotate } from './metadata';

type Method = (...args: never[]) => unknown;

/** Parameter decorators can put the payload anywhere, so any one parameter will do, and so will none at all. */
type Takes<M extends Method, Payload> = unknown extends Payload
  ? unknown
  : Parameters<M> extends infer Args extends readonly unknown[]
    ? Args extends readonly []
      ? unknown
      : true extends { [K in keyof Args]: [Payload] extends [Args[K]] ? true : false }[number]
        ? unknown
        : { 'no parameter takes the payload that `type` gives': Payload }
    : never;

/** A method decorator, in either dialect, that refuses a handler which disagrees with `type`. */
export interface HandlerDecorator<Payload> {
  <M extends Method>(
    target: object,
    key: string | symbol,
    descriptor: TypedPropertyDescriptor<M> & Takes<M, Payload>,
  ): void;
  <M extends Method>(method: M & Takes<M, Payload>, context: ClassMethodDecoratorContext): void;
}

/** Makes a method the handler of a queue. It gets `(payload, delivery)`, or what its parameter decorators pick. */
export function RabbitListener<Type extends PayloadType | undefined = undefined>(
  options: ListenerOptions<Type> = {},
): HandlerDecorator<PayloadOf<Type>> {
  return annotate('RabbitListener', options) as HandlerDecorator<PayloadOf<Type>>;
}
