import type { InProcessBroker, MessageView } from '../connection/in-process';
import { readPayload } from '../conversion/read-payload';
import { arrivalOf } from '../delay/arrival';
import type { PipelineContext } from '../listener/handling/pipeline';
import { HeaderNames } from '../message/header-names';
import { ParkedMessage } from '../listener/settling/parked-message';
import type { Message } from '../message/message';
import { fromWire } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';
import { isStored } from '../body/layers';
import { andThen, isPromise } from '../support/maybe-async';
import { ignore } from '../support/waiting';

type Conversion = Pick<PipelineContext, 'converter' | 'bodies'>;

/** Lets a broker in memory show messages as this application reads them. Returns the function that marks its sends. */
export function showMessagesTo(
  broker: InProcessBroker,
  conversion: Conversion,
): (sent: Outgoing, delay: number, isPlain: boolean) => void {
  broker.addReader((wire, queue) => {
    const arrival = arrivalOf(wire, queue);
    const isParked = HeaderNames.originalExchange in (wire.properties.headers ?? {});
    const message = fromWire(wire.content, wire.properties, arrival.headers);
    return viewOf(isParked ? new ParkedMessage(wire) : arrival, message, conversion);
  });
  return (sent, delay, isPlain) => {
    if (isOwnTraffic(sent)) return;
    const view = () => {
      const message = fromWire(sent.body, sent.properties, sent.properties.headers);
      return { ...viewOf(sent, message, conversion), ...(delay > 0 && { delay }) };
    };
    broker.mark(sent.properties, view, isPlain);
  };
}

/** A relay sends these like any other message: the copies that a saga holds or ignores, and its timers. */
function isOwnTraffic({ properties: { headers = {} } }: Outgoing): boolean {
  return HeaderNames.deferred in headers || headers[HeaderNames.typeId] === 'leveret.saga.timer';
}

function viewOf(
  { exchange, routingKey }: Pick<MessageView, 'exchange' | 'routingKey'>,
  message: Message,
  { converter, bodies }: Conversion,
): MessageView {
  try {
    // A view is immediate, so a body that takes time to open is shown as it is.
    const read = (opened: Message) => readPayload(opened, undefined, converter, bodies.limits);
    const payload = isStored(message.properties) ? message.body : andThen(bodies.open(message), read);
    if (isPromise(payload)) payload.then(undefined, ignore);
    return { exchange, routingKey, message, payload: isPromise(payload) ? message.body : payload };
  } catch {
    // A broker takes any bytes.
    return { exchange, routingKey, message, payload: message.body };
  }
}
