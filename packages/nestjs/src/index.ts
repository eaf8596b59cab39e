export { RabbitConnection, type RabbitInjectable, rabbitToken } from './connection-names';
export type { RabbitModuleAsyncOptions, RabbitModuleFactoryOptions, RabbitModuleOptions } from './module-options';
export { RabbitHealthIndicator } from './rabbit-health-indicator';
export { RabbitModule } from './rabbit-module';
