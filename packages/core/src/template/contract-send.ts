import type { MessageContract } from '../contracts/contract-types';
import { contractSchema, contractTypeIds, exchangeNameOf, isContract } from '../contracts/define-message';
import { fillKey } from '../contracts/key-template';
import { aboutAnotherPayload } from '../conversion/other-payloads';
import type { MessagePostProcessor } from '../message/message-post-processor';
import { checkArguments } from '../support/check';
import { isRecord } from '../support/schema';
import type { SendOptions } from './template-options';

export function routingKeyFor(contract: MessageContract, payload: unknown): string {
  if (!isContract(contract)) checkArguments('The contract', [contractSchema, contract]);
  try {
    return fillKey(contract.key, payload);
  } catch (error) {
    throw aboutAnotherPayload(error);
  }
}

/** The arguments of a plain send that a contract and a payload stand for. */
export function plainSendOf<Options extends SendOptions>(
  contract: MessageContract,
  payload: unknown,
  options: Options | MessagePostProcessor,
) {
  const routingKey = routingKeyFor(contract, payload);
  const given: SendOptions = typeof options === 'function' ? { postProcessor: options } : (options ?? {});
  // Options of the wrong kind are left as they are, for their check.
  const all = isRecord(given)
    ? { ...given, typeId: given.typeId ?? contractTypeIds(contract)[0], ...(contract.encrypted && { encrypted: true }) }
    : given;
  return { exchange: exchangeNameOf(contract), routingKey, options: all as Options };
}
