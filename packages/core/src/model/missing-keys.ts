import { quote } from '../support/text';
import type { ApplicationOptions } from './application-options';
import type { ContractUse } from './contract-uses';
import type { ListenerModel } from './listener-model';

/** A line for each place that asks for encryption, in an application that has no key for it. */
export function missingKeys(
  { encryption, template }: ApplicationOptions,
  listeners: readonly ListenerModel[],
  publishes: readonly ContractUse[],
): string[] {
  const readers = listeners.filter(({ settings }) =>
    settings.handlers.some((each) => each.encrypted ?? settings.encrypted),
  );
  const senders = [
    ...(template?.encrypted ? ['template.encrypted is set'] : []),
    ...publishes.flatMap(({ owner, contract }) =>
      contract.encrypted ? `${owner}: ${quote(contract.key)} is encrypted` : [],
    ),
  ];
  return [
    ...(encryption
      ? []
      : readers.map(({ settings }) => `${settings.owner}: its messages are encrypted. Set the option encryption.`)),
    ...(encryption?.current === undefined ? senders.map((each) => `${each}. Set the option encryption.current.`) : []),
  ];
}
