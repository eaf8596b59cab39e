import { contractSchema } from '../contracts/define-message';
import type { PipelineDelivery } from '../listener/handling/pipeline';
import type { Handler } from '../listener/options/handlers';
import { handlerSchema, listenerSchema, type ListenerTuning, type OrderBy } from '../listener/options/listener-options';
import { check } from '../support/check';
import { OptionPath } from '../support/option-path';
import { is } from '../support/schema';
import type { Blueprint } from './blueprint';
import type { CheckedOptions } from './check-options';
import type { ListenerDefinition } from './listener-definition';
import { Selectors } from './selectors';

const NOT_FOR_PLUGINS = ['type', 'message', 'stream', 'batch', 'acknowledgeMode'];

const optionsSchema = is.object(
  Object.fromEntries(Object.entries(listenerSchema.fields).filter(([name]) => !NOT_FOR_PLUGINS.includes(name))),
);

const byHandler: OrderBy = (payload, delivery) => (delivery as PipelineDelivery).handler!.orderBy?.(payload, delivery);

/** Adds a listener that a plugin has defined. */
export function readDefinition(definition: ListenerDefinition, blueprint: Blueprint, checked: CheckedOptions): void {
  const { owner, publishes = [], state, keepsIgnored } = definition;
  const place = new OptionPath(owner, checked.place.problems);
  const options = check(optionsSchema, definition.options, place, checked.resolveName);
  const selectors = new Selectors();
  const handlers = definition.handlers.flatMap(({ name, typeId, orderBy, encrypted, handle, ...given }): Handler[] => {
    const own = check(handlerSchema, given, place.at(name), checked.resolveName);
    if (!own) return [];
    const handler = { type: own.message?.type ?? own.type, contract: own.message, invoke: handle as Handler['invoke'] };
    return [
      { ...handler, orderBy, encrypted, selector: selectors.add(name, { ...own, typeId }, handler, place.at(name)) },
    ];
  });
  for (const contract of check(is.list(contractSchema), publishes, place.at('publishes')) ?? [])
    blueprint.addPublishes(contract, place);
  if (!options || handlers.length < definition.handlers.length) return;

  const adjust = (tuning: ListenerTuning): ListenerTuning => {
    if (tuning.acknowledgeMode !== 'auto')
      place.at('acknowledgeMode').report('this listener acknowledges by itself. Remove the option from listeners.');
    const isOrdered = (tuning.partitions ?? tuning.orderBy) !== undefined && handlers.some((each) => each.orderBy);
    return isOrdered ? { ...tuning, orderBy: byHandler } : tuning;
  };
  blueprint.addListener({ ...options, acknowledgeMode: 'auto' }, handlers, place, owner, {
    adjust,
    state,
    keepsIgnored,
  });
}
