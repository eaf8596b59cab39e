import { contractTypeIds, exchangeNameOf } from '../contracts/define-message';
import { patternOf } from '../contracts/key-template';
import { typeIdsOf } from '../conversion/message-type';
import type { Handler, Selector } from '../listener/options/handlers';
import type { HandlerOptions } from '../listener/options/listener-options';
import type { OptionPath } from '../support/option-path';
import { toList } from '../support/schema';
import { quote } from '../support/text';

/** Works out which messages each `@RabbitHandler` method of one listener gets, and reports one that would get none. */
export class Selectors {
  readonly #taken = new Map<string, string>();

  add(
    method: string,
    options: HandlerOptions & { readonly typeId?: string },
    { type, contract }: Handler,
    place: OptionPath,
  ): Selector {
    const keys = contract ? [patternOf(contract.key)] : toList(options.key);
    const ofType = contract ? contractTypeIds(contract) : keys.length > 0 ? [] : typeIdsOf(type);
    const typeIds = options.typeId === undefined ? ofType : [options.typeId];
    const ofKeys = keys.map((key) => `the key ${quote(key)}`);
    const ofIds = typeIds.map((id) => `the type id ${quote(id)}`);
    // Contracts may share a key, if their exchanges or type ids tell them apart.
    const own = contract
      ? [[`${ofKeys[0]} of ${quote(exchangeNameOf(contract))}`, ...ofIds.slice(0, 1)].join(' with ')]
      : [...ofKeys, ...ofIds];
    const claims = [...own, ...(options.default ? ['the default'] : [])];
    if (claims.length === 0)
      place.report('no message would select it. Set message, key, a type with @MessageType, or default: true.');
    for (const claim of claims) {
      if (this.#taken.has(claim))
        place.report(`${claim} is taken by ${this.#taken.get(claim)}. Use it for one method only.`);
      this.#taken.set(claim, method);
    }
    return { method, keys, typeIds, isDefault: !!options.default };
  }
}
