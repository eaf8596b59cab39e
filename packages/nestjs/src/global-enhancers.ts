import { ApplicationConfig } from '@nestjs/core';
import type { NestModule, Provider } from './find-providers';

/** The application's global guards, interceptors, pipes and filters. */
export interface GlobalEnhancers {
  readonly config: ApplicationConfig;
  readonly names: readonly string[];
  /** Nest's records of those that are not singletons. */
  readonly scoped: readonly Provider['wrapper'][];
}

/** Nothing if there are none. */
export function globalEnhancersOf(module: NestModule): GlobalEnhancers | undefined {
  const config = module.getProviderByKey<ApplicationConfig>(ApplicationConfig).instance;
  const shared = [
    config.getGlobalGuards(),
    config.getGlobalInterceptors(),
    config.getGlobalPipes(),
    config.getGlobalFilters(),
  ].flat();
  const scoped = [
    config.getGlobalRequestGuards(),
    config.getGlobalRequestInterceptors(),
    config.getGlobalRequestPipes(),
    config.getGlobalRequestFilters(),
  ].flat();
  const names = [
    ...shared.map((each) => each.constructor.name),
    ...scoped.map(({ metatype }) => metatype?.name ?? 'a factory'),
  ];
  return names.length > 0 ? { config, names, scoped } : undefined;
}
