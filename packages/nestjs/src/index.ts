export { RabbitConnection, rabbitToken } from './connection-names';
export type { RabbitModuleAsyncOptions, RabbitModuleOptions } from './module-options';
export { RabbitModule } from './rabbit-module';
