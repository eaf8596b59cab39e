export { openTelemetry, withOpenTelemetry } from './open-telemetry.js';
