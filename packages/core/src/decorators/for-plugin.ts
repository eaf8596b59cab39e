import { annotate, type ClassOrMethodDecorator } from './metadata';

/** What `forPlugin()` records. */
export interface PluginMark {
  readonly plugin: string;
  readonly value: unknown;
}

/**
 * Creates a decorator of a plugin's own. A service that has one is passed to that plugin's `listenersOf()`, and fails the
 * start if the application has no such plugin.
 *
 * @example
 * const Command = (contract: MessageContract) => forPlugin('commands', contract);
 */
export function forPlugin(plugin: string, value: unknown): ClassOrMethodDecorator {
  return annotate('Plugin', { plugin, value } satisfies PluginMark);
}
