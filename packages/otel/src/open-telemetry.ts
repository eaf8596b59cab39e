import { ConfigError, type Plugin, type RabbitApplicationOptions } from 'leveret';
import { Telemetry } from './telemetry.js';

/**
 * Creates a plugin that reports spans and metrics to the global OpenTelemetry providers. Create one per application.
 *
 * @example
 * const rabbit = new RabbitApplication({ url, services, plugins: [openTelemetry()] });
 */
export function openTelemetry(): Plugin {
  return new Telemetry();
}

/** Returns a copy of the options, with `openTelemetry()` as their first plugin. */
export function withOpenTelemetry<Options extends RabbitApplicationOptions>(options: Options): Options {
  const wrong = (problem: string) => new ConfigError(`withOpenTelemetry(): ${problem}.`);
  const isObject = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);
  if (!isObject(options)) throw wrong('expected the options of an application');
  const { config, plugins, interceptors, template = {} } = options;
  if (!isObject(template)) throw wrong('template must be an object');
  for (const [name, list] of Object.entries({ plugins, interceptors, 'template.interceptors': template.interceptors }))
    if (list !== undefined && !Array.isArray(list)) throw wrong(`${name} must be an array`);
  // An array beside `config` replaces the one in it.
  return { ...options, plugins: [openTelemetry(), ...(plugins ?? config?.plugins ?? [])] };
}
