import { className } from '../conversion/payload-type';
import type { MessageContract } from './contract-types';
import { contractTypeIds, exchangeNameOf } from './define-message';
import { partsOf, patternOf } from './key-template';

/** What a document says of a contract, beside its types. */
export function describeContract(contract: MessageContract) {
  const { key, type } = contract;
  const typeIds = [...new Set(contractTypeIds(contract))];
  const exchange = exchangeNameOf(contract);
  const name = contract.name ?? typeIds[0] ?? (className(type) || key || exchange || 'message');
  return { name, typeIds, exchange, parts: partsOf(key), pattern: patternOf(key) };
}
