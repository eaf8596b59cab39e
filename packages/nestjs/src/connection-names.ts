import { checkArguments, is } from '#internal';
import { RabbitAdmin, RabbitApplication, RabbitTemplate } from 'leveret';

/** The classes that Nest can inject, for each connection. */
export type RabbitInjectable = typeof RabbitApplication | typeof RabbitTemplate | typeof RabbitAdmin;

const CONNECTION = Symbol.for('leveret.connection');

const injectableSchema = is.code('RabbitTemplate, RabbitAdmin or RabbitApplication', (value) =>
  [RabbitApplication, RabbitTemplate, RabbitAdmin].includes(value as RabbitInjectable),
);

/** The token of a named connection's template, admin or application: `@Inject(rabbitToken(RabbitTemplate, 'audit'))`. */
export function rabbitToken(type: RabbitInjectable, name: string): string {
  checkArguments('rabbitToken()', [injectableSchema, type], [is.name, name]);
  return `${type.name} of RabbitModule.forRoot({ name: '${name}' })`;
}

/** Puts the listeners and the topology of a class on the connection of this name. */
export function RabbitConnection(name: string): ClassDecorator {
  checkArguments('@RabbitConnection', [is.name, name]);
  return (target) => Reflect.defineMetadata(CONNECTION, name, target.prototype as object);
}

export function connectionNameOf(service: object): string | undefined {
  return Reflect.getMetadata(CONNECTION, service) as string | undefined;
}
