import { typeIdsOf } from '../conversion/message-type';
import { type PayloadOf, type PayloadType, payloadTypeSchema } from '../conversion/payload-type';
import { check, type ResolveName } from '../support/check';
import { OptionPath } from '../support/option-path';
import { is } from '../support/schema';
import { exchangeSchema } from '../topology/definitions';
import type {
  InputOf,
  KeyParts,
  MessageContract,
  MessageDefinition,
  RequestContract,
  WithKeyParts,
} from './contract-types';
import { checkKey, partsOf } from './key-template';

/** A package of contracts may have a copy of Leveret of its own. */
const CONTRACT = Symbol.for('leveret.contract');

const definitionSchema = is.object<MessageDefinition>(
  {
    exchange: is.either(is.nameOrEmpty, exchangeSchema),
    key: is.nameOrEmpty,
    type: payloadTypeSchema,
    reply: payloadTypeSchema,
    typeId: is.text,
    encrypted: is.boolean,
    name: is.text,
    description: is.text,
  },
  {
    required: ['exchange', 'type'],
    rule({ exchange, key = '' }, place) {
      checkKey(key, place.at('key'));
      const type = typeof exchange === 'string' ? exchange === '' && 'direct' : (exchange.type ?? 'direct');
      if (type && type !== 'topic' && partsOf(key).length > 0) place.at('key').report(needsTopic(type));
    },
  },
);

export const contractSchema = is.code('a contract created by defineMessage()', isContract);

/**
 * Creates a message contract, which the sender and the consumer share. Throws a ConfigError if the definition is
 * invalid.
 *
 * @example
 * const OrderPlaced = defineMessage({ exchange: { name: 'orders', type: 'topic' }, key: 'order.{region}.placed', type: order });
 */
export function defineMessage<
  Type extends PayloadType,
  Reply extends PayloadType | undefined = undefined,
  Key extends string = '',
>(
  definition: MessageDefinition<Type, Reply, Key> &
    (unknown extends InputOf<Type>
      ? unknown
      : [Exclude<KeyParts<Key>, keyof InputOf<Type>>] extends [never]
        ? unknown
        : { 'the type lacks this part of the key': Exclude<KeyParts<Key>, keyof InputOf<Type>> }),
): undefined extends Reply
  ? MessageContract<WithKeyParts<InputOf<Type>, KeyParts<Key>>, PayloadOf<Type>>
  : RequestContract<WithKeyParts<InputOf<Type>, KeyParts<Key>>, PayloadOf<Type>, InputOf<Reply>, PayloadOf<Reply>>;
export function defineMessage(definition: MessageDefinition): unknown {
  const place = new OptionPath('defineMessage()');
  const checked = check(definitionSchema, definition, place, refusePlaceholders);
  place.throwIfWrong();
  return Object.freeze(Object.defineProperty({ key: '', ...checked }, CONTRACT, { value: true }));
}

export function isContract(value: unknown): value is MessageContract {
  return typeof value === 'object' && value !== null && CONTRACT in value;
}

export function exchangeNameOf({ exchange }: MessageContract): string {
  return typeof exchange === 'string' ? exchange : exchange.name;
}

/** The id that it is sent with, and then the others that it may be received with. */
export function contractTypeIds({ typeId, type }: MessageContract): readonly string[] {
  return typeId === undefined ? typeIdsOf(type) : [typeId, ...typeIdsOf(type)];
}

export function needsTopic(type: string): string {
  return `a key with {parts} needs a topic exchange, and this one is ${type}. Change its type, or use a fixed key.`;
}

const refusePlaceholders: ResolveName = (name, place) => {
  if (name.includes('${'))
    place.report(
      'a contract is the same for every service, so it cannot contain a ${placeholder}. Use the literal name.',
    );
  return name;
};
