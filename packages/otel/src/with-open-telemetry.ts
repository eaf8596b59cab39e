import { observers } from '#internal';
import type { RabbitApplicationOptions } from 'leveret';
import { Telemetry } from './telemetry.js';

/** Gives the options of an application that reports spans and metrics to the global OpenTelemetry providers. */
export function withOpenTelemetry<Options extends RabbitApplicationOptions>(options: Options): Options {
  const telemetry = new Telemetry();
  observers.set(telemetry.process, (application) => telemetry.observe(application));
  const { config, template } = options;
  // A list beside `config` replaces the one in it.
  const interceptors = [telemetry.process, ...(options.interceptors ?? config?.interceptors ?? [])];
  const sendInterceptors = [telemetry.send, ...(template?.interceptors ?? config?.template?.interceptors ?? [])];
  return { ...options, interceptors, template: { ...template, interceptors: sendInterceptors } };
}
