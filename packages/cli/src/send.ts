import { buffer } from 'node:stream/consumers';
import { ApplicationModel, inspectApplications, messageOf, quote } from '#internal';
import { UsageError } from '#operations';
import { RabbitApplication } from 'leveret';
import { needBroker } from './broker.js';
import { readSetUp, type SetUpOptions } from './set-up.js';
import { Exit, print, printJson, tell } from './terminal.js';

interface SendOptions extends SetUpOptions {
  readonly json?: boolean;
  readonly header?: Record<string, string>;
  readonly contentType?: string;
  readonly typeId?: string;
  readonly messageId?: string;
  readonly priority?: number;
  readonly expiration?: number;
  readonly delay?: number;
  readonly encrypt?: boolean;
}

export async function send(exchange: string, key: string, text: string, options: SendOptions): Promise<number> {
  const {
    header: headers,
    contentType = 'application/json',
    typeId,
    messageId: id,
    priority,
    expiration,
    delay,
  } = options;
  // As bytes, so that a large integer is not rounded on the way.
  const body = text === '-' ? await buffer(process.stdin) : Buffer.from(text);
  if (options.contentType === undefined) expectJson(body);
  const setUp = await readSetUp(options);
  await using broker = needBroker(options, setUp);
  // This fails immediately where an application would keep trying.
  await broker.connect();
  inspectApplications(undefined);
  const { declare, encryption, largeBodies, limits, template } = setUp?.checked.options ?? {};
  await using rabbit = new RabbitApplication({
    ...ApplicationModel.connectionOptionsOf(broker.checked),
    declare,
    encryption,
    largeBodies,
    limits,
    logger: { debug() {}, info() {}, warn: tell, error: tell },
  });
  const { messageId } = await rabbit.template.convertAndSend(exchange, key, body, {
    headers,
    contentType,
    typeId,
    messageId: id,
    priority,
    expiration,
    delay,
    encrypted: options.encrypt ?? template?.encrypted,
  });
  if (options.json) printJson({ messageId });
  else print([`Sent ${messageId} to ${quote(exchange)} with the key ${quote(key)}.`]);
  return Exit.ok;
}

function expectJson(body: Buffer): void {
  try {
    JSON.parse(body.toString());
  } catch (error) {
    throw new UsageError(`The body is not JSON: ${messageOf(error)}. To send it anyway, pass --content-type.`);
  }
}
