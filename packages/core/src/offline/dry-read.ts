import { Bodies, notEncrypted, originOf } from '../body/bodies';
import { isBatch, splitBatch } from '../body/producer-batch';
import { JsonMessageConverter } from '../conversion/json-message-converter';
import { readPayload } from '../conversion/read-payload';
import { handleUndeclared } from '../conversion/unknown-properties';
import type { Delivery } from '../message/delivery';
import { selectHandler } from '../listener/handling/select-handler';
import type { ListenerSettings } from '../listener/options/listener-settings';
import { postProcess } from '../message/message-post-processor';
import { fromWire, type WireMessage } from '../message/wire';
import type { ApplicationOptions } from '../model/application-options';
import { andThen } from '../support/maybe-async';
import { ignore } from '../support/waiting';

/**
 * Opens, post-processes, selects a handler, decodes and validates, and rejects as a listener's attempt would. No handler runs.
 * `key()` gives what the handler's own `orderBy` finds in the message.
 */
export async function dryRead(
  wire: WireMessage,
  settings: Pick<ListenerSettings, 'handlers' | 'postProcessors' | 'converter' | 'unknownProperties' | 'encrypted'>,
  options: Pick<ApplicationOptions, 'converter' | 'limits' | 'encryption' | 'largeBodies'>,
): Promise<{ key(): unknown }> {
  const { postProcessors = [], handlers, converter = options.converter ?? new JsonMessageConverter() } = settings;
  const bodies = Bodies.of(options);
  if (isBatch(wire)) {
    const members = splitBatch(wire, bodies.limits);
    return (await Promise.all(members.map((member) => dryRead(member, settings, options))))[0]!;
  }
  const { fields, properties, content } = wire;
  // On a copy, since a post-processor may change the body of a message that stays parked.
  const arrived = fromWire(Buffer.from(content), properties, properties.headers);
  // With no await before it, so that a caller can put a time limit on a rule that loops.
  return await andThen(bodies.open(arrived), (opened) =>
    andThen(postProcess(opened, postProcessors), (message) => {
      const {
        type,
        orderBy,
        encrypted = settings.encrypted,
      } = selectHandler(handlers, {
        ...fields,
        headers: message.properties.headers,
      });
      if (encrypted && !originOf(opened)?.key) throw notEncrypted('The message');
      const delivery = { ...fields, message, headers: message.properties.headers, attempt: 1 } as Delivery;
      const reading = readPayload(
        message,
        type,
        converter,
        bodies.limitsOf(opened),
        handleUndeclared(settings.unknownProperties, ignore),
      );
      return andThen(reading, (payload) => ({ key: () => orderBy?.(payload, delivery) }));
    }),
  );
}
