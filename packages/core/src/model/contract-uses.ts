import type { MessageContract } from '../contracts/contract-types';
import { exchangeNameOf, needsTopic } from '../contracts/define-message';
import { partsOf } from '../contracts/key-template';
import { quote } from '../support/text';
import type { Registry } from '../topology/registry';
import type { ListenerModel } from './listener-model';

/** A contract, and the place that names it. */
export interface ContractUse {
  readonly contract: MessageContract;
  readonly owner: string;
}

export function contractsOf({ settings: { handlers, owner } }: ListenerModel): ContractUse[] {
  return handlers.flatMap(({ contract }) => (contract ? [{ contract, owner }] : []));
}

/** A contract that only names its exchange cannot know its type. The application may. */
export function wrongExchanges(uses: readonly ContractUse[], registry: Pick<Registry, 'typeOf'>): string[] {
  return uses.flatMap(({ contract, owner }) => {
    const type = registry.typeOf(exchangeNameOf(contract)) ?? 'topic';
    if (type === 'topic' || partsOf(contract.key).length === 0) return [];
    return [`${owner}: for ${quote(contract.key)} on ${quote(exchangeNameOf(contract))}, ${needsTopic(type)}`];
  });
}
