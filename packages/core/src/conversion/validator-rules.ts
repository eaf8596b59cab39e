// The rules of a class, from the public API of class-validator.
import 'reflect-metadata';
import type { getMetadataStorage } from 'class-validator';
import { lazy } from '../support/lazy';
import { perClass } from './classes';

/** One decorator of class-validator. */
export type Rule = ReturnType<ReturnType<typeof getMetadataStorage>['getTargetValidationMetadatas']>[number];

export const classValidator = lazy(() => require('class-validator') as typeof import('class-validator'));

export function rulesOf(type: Function): Rule[] {
  return classValidator().getMetadataStorage().getTargetValidationMetadatas(type, '', false, false);
}

/** The properties that have a decorator of class-validator. */
export const validatedNamesOf = perClass((type) => rulesOf(type).map(({ propertyName }) => propertyName));

export function isNestedRule({ type }: Rule): boolean {
  return type === classValidator().ValidationTypes.NESTED_VALIDATION;
}

/** Whether it tests the value itself. `@IsOptional()` and `@ValidateNested()` do not. */
export function isCheck({ type }: Rule): boolean {
  const { CUSTOM_VALIDATION, IS_DEFINED } = classValidator().ValidationTypes;
  return type === CUSTOM_VALIDATION || type === IS_DEFINED;
}
