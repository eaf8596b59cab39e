import { ConfigError } from '../support/errors';
import { record } from './metadata';

export type ParameterSource =
  | { readonly from: 'payload' | 'headers' | 'delivery' }
  | { readonly from: 'header'; readonly name: string };

export type ParameterAnnotation = ParameterSource & { readonly index: number };

function parameter(source: ParameterSource): ParameterDecorator {
  return (target, member, index) => {
    if (member === undefined)
      throw new ConfigError("Leveret's parameter decorators go on a handler, not on a constructor.");
    record(target, { decorator: 'Parameter', value: { ...source, index }, member, layer: target });
  };
}

/** Injects the converted and validated payload. */
export function Payload(): ParameterDecorator {
  return parameter({ from: 'payload' });
}

/** Injects one header, or `undefined` if the message does not have it. */
export function Header(name: string): ParameterDecorator {
  return parameter({ from: 'header', name });
}

/** Injects all the headers. */
export function Headers(): ParameterDecorator {
  return parameter({ from: 'headers' });
}

/** Injects the `Delivery`. */
export function Ctx(): ParameterDecorator {
  return parameter({ from: 'delivery' });
}
