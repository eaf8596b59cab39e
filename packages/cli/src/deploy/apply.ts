import { messageOf, quote } from '#internal';
import { applyPlan, count } from '#operations';
import { clearProgress, confirm, Exit, interruption, print, printJson, showProgress, tell } from '../terminal.js';
import { linesOf, type PlanOptions, toJson, withPlan } from './plan.js';

const BEFORE_A_REBUILD =
  'Before a rebuild, stop every process that declares the queue, reads it, or sends straight to it. Those that send ' +
  'through a named exchange can keep running.';

export function apply(options: PlanOptions & { readonly yes?: boolean }): Promise<number> {
  return withPlan(options, async (plan, target) => {
    const { steps, problems } = plan;
    if (steps.length + problems.length > 0) {
      if (problems.length === 0) for (const line of linesOf(plan)) tell(line);
      if (steps.some(({ action }) => action === 'rebuild')) tell(BEFORE_A_REBUILD);
      const question =
        `Carry out ${count(steps.length, 'step')} in the virtual host ${quote(target.broker.virtualHost)} on ` +
        `${target.session.address}?`;
      if (problems.length === 0 && !options.yes && !(await confirm(question)))
        throw new Error('Nothing was changed. Answer y, or pass --yes.');
      const signal = interruption();
      const onStep = (text: string) => (clearProgress(), tell(text));
      try {
        await applyPlan(plan, target, { signal, onStep, onProgress: showProgress }).finally(clearProgress);
      } catch (error) {
        if (!signal.aborted) throw error;
        tell(messageOf(error));
        return Exit.interrupted;
      }
    }
    if (options.json) printJson(toJson(plan));
    else print(steps.length > 0 ? [`Done: ${count(steps.length, 'step')}.`] : linesOf(plan));
    return Exit.ok;
  });
}
