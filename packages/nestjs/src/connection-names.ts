import { checkArguments, is } from '#internal';
import { RabbitAdmin, RabbitApplication, RabbitTemplate } from 'leveret';
import { loadHarness } from './load-harness';
import { RabbitHealthIndicator } from './rabbit-health-indicator';

/**
 * The classes that Nest can inject for each connection. The last member is `RabbitHarness`, which `forTest()` provides.
 */
export type RabbitInjectable =
  | typeof RabbitApplication
  | typeof RabbitTemplate
  | typeof RabbitAdmin
  | typeof RabbitHealthIndicator
  | (new () => { readonly template: RabbitTemplate; readonly sent: readonly unknown[] });

const CONNECTION = Symbol.for('leveret.connection');

const injectableSchema = is.code(
  'RabbitTemplate, RabbitAdmin, RabbitApplication, RabbitHealthIndicator or RabbitHarness',
  (value) =>
    [RabbitApplication, RabbitTemplate, RabbitAdmin, RabbitHealthIndicator].some((type) => type === value) ||
    value === loadHarness(),
);

/**
 * Returns the injection token for a provider of a named connection: `@Inject(rabbitToken(RabbitTemplate, 'audit'))`.
 */
export function rabbitToken(type: RabbitInjectable, name: string): string {
  checkArguments('rabbitToken()', [injectableSchema, type], [is.name, name]);
  return `${type.name} of RabbitModule.forRoot({ name: '${name}' })`;
}

/** Assigns a class's listeners and topology to the connection with this name. */
export function RabbitConnection(name: string): ClassDecorator {
  checkArguments('@RabbitConnection', [is.name, name]);
  return (target) => Reflect.defineMetadata(CONNECTION, name, target.prototype as object);
}

export function connectionNameOf(service: object): string | undefined {
  return Reflect.getMetadata(CONNECTION, service) as string | undefined;
}
