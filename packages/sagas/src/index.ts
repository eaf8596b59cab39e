export { defineSaga, type SagaDefinition, type SagaLimits, type SagaOptions } from './define-saga.js';
export { Saga, SagaAfterEnd, type SagaDecorator, SagaOn, SagaStart, SagaTimer } from './decorators.js';
export type {
  HeldSagaMessage,
  SagaFilter,
  SagaHistoryEntry,
  SagaInstance,
  SagaStatus,
} from './instances/saga-instance.js';
export type { SagaBuilder } from './saga-builder.js';
export type {
  EndedSagaContext,
  SagaContext,
  SagaEffects,
  SagaKey,
  SagaListenerOptions,
  SagaSendOptions,
  SagaTransaction,
  StartingSagaContext,
  StateOf,
} from './saga-types.js';
export { Sagas } from './sagas.js';
