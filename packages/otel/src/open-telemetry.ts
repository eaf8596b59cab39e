import { type Plugin } from 'leveret';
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
