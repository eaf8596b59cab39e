// For the command, which imports it as #console. Users cannot.
export { serveConsole } from './serve.js';
