import 'reflect-metadata';
import { ConfigError } from '../support/errors';

export type Member = string | symbol;

/** What one decorator was given. Nothing is checked until the application starts. */
export interface Annotation {
  /** `Binds` is no decorator of users: it stands for the binding that a listener's contract asks for. */
  readonly decorator:
    | 'Exchange'
    | 'Queue'
    | 'Publishes'
    | 'Binds'
    | 'RabbitListener'
    | 'RabbitHandler'
    | 'SendTo'
    | 'Parameter'
    | 'Plugin';
  readonly value: unknown;
  /** Missing for a decorator on the class. */
  readonly member?: Member;
  /** Tells the decorators of an overriding method from those of the method that it overrides. */
  readonly layer: object;
}

const ANNOTATIONS = Symbol.for('leveret.annotations');

/** A decorator for a class or a method. It works with both standard decorators and `experimentalDecorators`. */
export type ClassOrMethodDecorator = (
  target: object,
  context?: string | symbol | DecoratorContext,
  descriptor?: PropertyDescriptor,
) => void;

export function annotate(decorator: Annotation['decorator'], value: unknown): ClassOrMethodDecorator {
  return (target, context, descriptor) => {
    const kind =
      typeof context === 'object'
        ? context.kind
        : context === undefined
          ? 'class'
          : typeof descriptor?.value === 'function'
            ? 'method'
            : 'field';
    if (kind === 'class')
      return record((target as { prototype: object }).prototype, { decorator, value, layer: target });
    const isStatic = typeof context === 'object' ? 'static' in context && context.static : typeof target === 'function';
    const member = typeof context === 'object' ? context.name! : context!;
    if (kind !== 'method' || isStatic || (typeof context === 'object' && 'private' in context && context.private)) {
      throw new ConfigError(
        `@${decorator} is on ${String(member)}, but goes on a class or on a method that is not static or #private.`,
      );
    }
    const annotation = { decorator, value, member, layer: target };
    // The standard dialect does not show the class to a method's decorator, only each instance.
    if (typeof context !== 'object') record(target, annotation);
    else
      (context as ClassMethodDecoratorContext).addInitializer(function () {
        record(this as object, annotation);
      });
  };
}

export function record(holder: object, annotation: Annotation): void {
  if (!Object.hasOwn(holder, ANNOTATIONS)) Object.defineProperty(holder, ANNOTATIONS, { value: [] });
  (Reflect.get(holder, ANNOTATIONS) as Annotation[]).push(annotation);
}

/** Those of an instance and of all its classes. A subclass that decorates a member anew replaces what it inherits. */
export function annotationsOf(instance: object): Annotation[] {
  const all: Annotation[] = [];
  for (let holder: object | null = instance; holder; holder = Object.getPrototypeOf(holder) as object | null) {
    if (Object.hasOwn(holder, ANNOTATIONS)) all.unshift(...(Reflect.get(holder, ANNOTATIONS) as Annotation[]));
  }
  return all.filter(({ decorator, member, layer }) => {
    // Topology adds up: a subclass still needs its parent's.
    if (['Exchange', 'Queue', 'Publishes', 'Binds'].includes(decorator)) return true;
    // Parameters mean nothing to a method whose signature a subclass has written anew.
    const isOutdated = (other: Annotation) =>
      other.decorator.startsWith('Rabbit') && other.member === member && layer.isPrototypeOf(other.layer);
    if (decorator === 'Parameter' && all.some(isOutdated)) return false;
    return all.findLast((other) => other.decorator === decorator && other.member === member)!.layer === layer;
  });
}

/** The parameter types that the compiler emitted for a method, if it did. */
export function parameterTypesOf(instance: object, member: Member): readonly unknown[] | undefined {
  return Reflect.getMetadata('design:paramtypes', instance, member) as unknown[] | undefined;
}
