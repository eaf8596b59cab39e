import type { Interceptor } from '../listener/options/listener-options';
import { is, isRecord } from '../support/schema';
import type { SendInterceptor } from '../template/template-options';
import { type ListenerDefinition, type PluginAnnotation } from './listener-definition';

/** A Plugin, as those parts see it that cannot know the application which it is installed on. */
export interface PluginHooks {
  readonly name: string;
  readonly interceptor?: Interceptor;
  readonly sendInterceptor?: SendInterceptor;
  install?(application: never): void;
  listenersOf?(service: object, annotations: readonly PluginAnnotation[]): readonly ListenerDefinition[];
  start?(): void | Promise<void>;
  stop?(): void | Promise<void>;
  health?(): { status: 'up' | 'down'; reason?: string };
}

const HOOKS = ['interceptor', 'sendInterceptor', 'install', 'listenersOf', 'start', 'stop', 'health'];

/** A plugin may be an instance with state of its own, so other keys are no mistake, and it is never copied. */
export const pluginSchema = is.code(
  `a plugin: an object with a name, whose ${HOOKS.slice(0, -1).join(', ')} and ${HOOKS.at(-1)} are functions or left out`,
  (value) =>
    isRecord(value) &&
    typeof value.name === 'string' &&
    value.name !== '' &&
    HOOKS.every((hook) => value[hook] === undefined || typeof value[hook] === 'function'),
);
