import type { PluginMark } from '../decorators/for-plugin';
import { annotationsOf } from '../decorators/metadata';
import { ConfigError } from '../support/errors';
import { OptionPath } from '../support/option-path';
import { messageOf, quote } from '../support/text';
import type { Blueprint } from './blueprint';
import type { CheckedOptions } from './check-options';
import type { MethodWrapper } from './method-handler';
import { classNameOf } from './named-handlers';
import type { PluginHooks } from './plugin-hooks';
import { readDefinition } from './read-definition';

interface Reader {
  readonly checked: CheckedOptions;
  readonly plugins: ReadonlySet<PluginHooks>;
  readonly methodWrapper: MethodWrapper | undefined;
}

/** Passes a service to each plugin whose decorators it has, and adds the listeners that the plugin makes of it. */
export function readPluginService(
  service: object,
  blueprint: Blueprint,
  { checked, plugins, methodWrapper }: Reader,
): void {
  const marks = annotationsOf(service).flatMap(({ decorator, member, value }) =>
    decorator === 'Plugin' ? [{ member, ...(value as PluginMark) }] : [],
  );
  const place = new OptionPath(classNameOf(service), checked.place.problems);
  for (const name of new Set(marks.map(({ plugin }) => plugin))) {
    const annotations = marks.filter(({ plugin }) => plugin === name).map(({ member, value }) => ({ member, value }));
    const plugin = [...plugins].find((each) => each.name === name && each.listenersOf !== undefined);
    if (!plugin) {
      place.report(`it needs the plugin ${quote(name)}. Pass that to use() before the application connects.`);
      continue;
    }
    methodWrapper?.checkUnwrapped(
      service,
      annotations.flatMap(({ member }) => member ?? []),
      place,
    );
    try {
      for (const definition of plugin.listenersOf!(service, annotations))
        readDefinition(definition, blueprint, checked);
    } catch (error) {
      if (error instanceof ConfigError) place.problems.push(...error.problems);
      else place.report(`the plugin ${quote(name)} failed to read it: ${messageOf(error)}`);
    }
  }
}
