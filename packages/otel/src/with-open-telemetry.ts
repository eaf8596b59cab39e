import { checkArguments, is, observers } from '#internal';
import type { RabbitApplicationOptions } from 'leveret';
import { Telemetry } from './telemetry.js';

const list = is.list(is.function);
/** What is taken apart here. The application checks the rest. */
const partsSchema = is.object({ interceptors: list, template: is.table, 'template.interceptors': list });

/** Gives the options of an application that reports spans and metrics to the global OpenTelemetry providers. */
export function withOpenTelemetry<Options extends RabbitApplicationOptions>(options: Options): Options {
  checkArguments('withOpenTelemetry()', [is.table, options]);
  const { config, template } = options;
  checkArguments('withOpenTelemetry()', [
    partsSchema,
    { interceptors: options.interceptors, template, 'template.interceptors': template?.interceptors },
  ]);
  const telemetry = new Telemetry();
  observers.set(telemetry.process, (application) => telemetry.observe(application));
  // A list beside `config` replaces the one in it.
  const interceptors = [telemetry.process, ...(options.interceptors ?? config?.interceptors ?? [])];
  const sendInterceptors = [telemetry.send, ...(template?.interceptors ?? config?.template?.interceptors ?? [])];
  return { ...options, interceptors, template: { ...template, interceptors: sendInterceptors } };
}
