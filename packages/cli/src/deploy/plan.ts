import { quote } from '#internal';
import { count, namesIn, type Plan, planDeploy, type Step, type Target, UsageError } from '#operations';
import { needBroker } from '../broker.js';
import { needSetUp, type SetUpOptions } from '../set-up.js';
import { Exit, print, printJson } from '../terminal.js';

export interface PlanOptions extends SetUpOptions {
  readonly json?: boolean;
  readonly prune?: boolean;
}

export function plan(options: PlanOptions): Promise<number> {
  return withPlan(options, async (planned) => {
    const { steps, problems } = planned;
    const next = problems.length > 0 ? '' : ` "leveret apply${options.prune ? ' --prune' : ''}" carries them out.`;
    if (options.json) printJson(toJson(planned));
    else print([...linesOf(planned), ...(steps.length > 0 ? [`${count(steps.length, 'step')}.${next}`] : [])]);
    return problems.length > 0 ? Exit.problem : steps.length > 0 ? Exit.differs : Exit.ok;
  });
}

export async function withPlan(
  options: PlanOptions,
  work: (plan: Plan, target: Target) => Promise<number>,
): Promise<number> {
  const setUp = await needSetUp(options);
  await using broker = needBroker(options, setUp);
  const management = await broker.management(namesIn(setUp));
  if (!management) {
    throw new UsageError(
      'AMQP cannot list bindings or arguments, so this command needs the management API. Pass --management-url. Nothing was changed.',
    );
  }
  const target = { setUp, broker, management, session: await broker.connect() };
  return await work(await planDeploy(target, { prune: options.prune ?? false }), target);
}

export function toJson({ steps, problems, notes }: Plan) {
  return { steps: steps.map(({ of: _of, ...shown }) => shown), problems, notes };
}

export function linesOf({ steps, problems, notes }: Plan): string[] {
  return [
    ...steps.flatMap(diffOf),
    ...problems.map((problem) => `Problem: ${problem}`),
    ...notes.map((note) => `Note: ${note}`),
    ...(steps.length + problems.length === 0 ? ['No steps: the broker matches the configuration.'] : []),
  ];
}

function diffOf(step: Step): string[] {
  const subject = `${step.kind} ${quote(step.name)}`;
  if (step.action === 'create') return [`+ ${subject}`];
  if (step.action === 'shield')
    return [`+ ${subject}, priority ${step.priority}: shields ${step.pattern} from policies that can lose messages`];
  if (step.action === 'repartition') {
    const { from, to, resumes, messages, obstacles } = step;
    const change = resumes
      ? `finish its repartitioning, to ${to ?? 'no'} partitions`
      : `repartition from ${from ?? 'no'} to ${to ?? 'no'} partitions`;
    return [
      `~ ${subject}: ${change}, which moves ${count(messages, 'message')}`,
      ...obstacles.map((each) => `    ! ${each}`),
    ];
  }
  if (step.action !== 'rebuild') {
    const table = Object.keys(step.arguments).length > 0 ? ` ${JSON.stringify(step.arguments)}` : '';
    const sign = step.action === 'bind' ? '+' : '-';
    return [`${sign} binding ${quote(step.exchange)} -> ${subject}, key ${quote(step.key)}${table}`];
  }
  const setting = (sign: string, key: string, value: unknown) =>
    value === null ? [] : [`    ${sign} ${key}: ${JSON.stringify(value)}`];
  return [
    `~ ${subject}: ${step.resumes ? 'finish its rebuild' : 'rebuild'}, which moves ${count(step.messages, 'message')}`,
    ...step.changes.flatMap(({ key, from, to }) => [...setting('-', key, from), ...setting('+', key, to)]),
    ...step.obstacles.map((obstacle) => `    ! ${obstacle}`),
  ];
}
