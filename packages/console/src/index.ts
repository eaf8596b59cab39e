export { type ConsoleHandler, type ConsoleOptions, type ConsoleOutbox, createConsole } from './create-console.js';
