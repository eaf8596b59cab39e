import { JsonMessageConverter } from '../conversion/json-message-converter';
import { DEFAULT_LIMITS } from '../conversion/payload-limits';
import { readPayload } from '../conversion/read-payload';
import { handleUndeclared } from '../conversion/unknown-properties';
import { selectHandler } from '../listener/handling/select-handler';
import type { ListenerSettings } from '../listener/options/listener-settings';
import { postProcess } from '../message/message-post-processor';
import { fromWire, type WireMessage } from '../message/wire';
import type { ApplicationOptions } from '../model/application-options';
import { andThen } from '../support/maybe-async';
import { ignore } from '../support/waiting';

/** Post-processes, selects a handler, decodes and validates, and rejects as a listener's attempt would. No handler runs. */
export async function dryRead(
  { fields, properties, content }: WireMessage,
  settings: Pick<ListenerSettings, 'handlers' | 'postProcessors' | 'converter' | 'unknownProperties'>,
  options: Pick<ApplicationOptions, 'converter' | 'limits'>,
): Promise<void> {
  const { postProcessors = [], handlers, converter = options.converter ?? new JsonMessageConverter() } = settings;
  // On a copy, since a post-processor may change the body of a message that stays parked.
  const processed = postProcess(fromWire(Buffer.from(content), properties, properties.headers), postProcessors);
  // With no await before it, so that a caller can put a time limit on a rule that loops.
  await andThen(processed, (message) =>
    readPayload(
      message,
      selectHandler(handlers, { ...fields, headers: message.properties.headers }).type,
      converter,
      { ...DEFAULT_LIMITS, ...options.limits },
      handleUndeclared(settings.unknownProperties, ignore),
    ),
  );
}
