import { ValidationError } from '../support/errors';
import type { Log } from '../support/log';
import { printable, quote } from '../support/text';
import { declaredPropertiesOf, type OnUndeclared } from './declared-properties';

export type UnknownProperties = 'drop' | 'keep' | 'reject';

/** A sender can make up any number of names. */
const MAX_LOGGED = 100;

/** Carries out the option `unknownProperties`. With `keep` there is nothing to do. */
export function handleUndeclared(
  option: UnknownProperties | undefined,
  onDrop: OnUndeclared,
): OnUndeclared | undefined {
  if (option === 'keep') return undefined;
  return (type, name) => {
    const isUncertain = option === undefined && declaredPropertiesOf(type)!.erasedField !== undefined;
    if (option !== 'reject' && !isUncertain) return onDrop(type, name);
    const message = isUncertain
      ? `this property has no decorator, and ${cannotTell(type)}, remove the property, or set listener.unknownProperties to "drop"`
      : 'the class does not declare this property';
    const path = quote(name);
    throw new ValidationError(printable(`Invalid ${type.name}: ${path}: ${message}`), [
      { path: path.slice(1, -1), message },
    ]);
  };
}

/** Logs each name once. */
export function logDropped(logger: Log, listenerId?: string): OnUndeclared {
  const logged = new Map<Function, Set<string>>();
  return (type, name) => {
    const names = logged.get(type) ?? logged.set(type, new Set()).get(type)!;
    if (names.has(name) || names.size >= MAX_LOGGED) return;
    names.add(name);
    logger.warn(
      `${listenerId === undefined ? 'The template' : `Listener ${quote(listenerId)}`} drops the property ${quote(name)}, ` +
        `which ${type.name} does not declare.`,
      { event: 'message.property-dropped', listenerId },
    );
  };
}

/** The reason, and the first way out. */
export function cannotTell(type: Function): string {
  return (
    `Leveret cannot tell which properties ${type.name} declares, because a new instance lacks the field ` +
    `${quote(declaredPropertiesOf(type)!.erasedField!)}. Compile it for the target ES2022 or later, with useDefineForClassFields (that does not help on Bun, or a class from Nest's PartialType() or PickType())`
  );
}
