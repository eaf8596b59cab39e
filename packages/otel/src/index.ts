export { withOpenTelemetry } from './with-open-telemetry.js';
