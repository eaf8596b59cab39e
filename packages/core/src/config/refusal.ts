import { ConfigError } from '../support/errors';
import { shorten } from '../support/option-path';

export const MAX_PROBLEMS = 100;
const MAX_MESSAGE = 1700;

/** An error whose `problems` has the first hundred, and whose message has as many as fit on a screen. */
export function refusal(found: readonly string[]): ConfigError {
  const problems = found.slice(0, MAX_PROBLEMS).map((problem) => shorten(problem, 1500));
  if (found.length > MAX_PROBLEMS) problems.push('There are more. Fix these first.');
  let length = 0;
  const shown = problems.filter((problem) => (length += problem.length + 5) <= MAX_MESSAGE);
  if (shown.length === problems.length) return new ConfigError(problems);
  const count = found.length > MAX_PROBLEMS ? `Over ${MAX_PROBLEMS}` : found.length;
  const lines = [
    `${count} mistakes in the configuration:`,
    ...shown,
    'The error\'s "problems" lists more. Fix these first.',
  ];
  return Object.assign(new ConfigError(lines.join('\n  - ')), { problems });
}
