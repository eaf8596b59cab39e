import { createContext, Script } from 'node:vm';

const call = new Script('work()');
let context: object | undefined;

/** Throws if `work` takes longer. A timer cannot end a loop in a user's rule, or a pattern that backtracks. */
export function within<T>(millis: number, work: () => T): T {
  context = Object.assign(context ?? createContext(), { work });
  return call.runInContext(context, { timeout: Math.max(1, Math.ceil(millis)) }) as T;
}

/** Whether the work ran out of time, of steps or of stack. */
export function isOverrun(error: unknown): boolean {
  return error instanceof RangeError || (error as { code?: unknown } | null)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
}
