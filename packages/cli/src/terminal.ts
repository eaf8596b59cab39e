import { createInterface } from 'node:readline';
import { bigintsAsText, printable } from '#internal';
import { masked } from '#operations';

export const Exit = { ok: 0, problem: 1, usage: 2, differs: 3, interrupted: 130 } as const;

const { stdout, stderr } = process;
const write = stdout.write.bind(stdout);
const BAR_WIDTH = 30;

/** Keeps standard output for the report, whatever a loaded module logs. A closed pipe is not a failure. */
export function claimOutput(): void {
  stdout.write = stderr.write.bind(stderr);
  stderr.on('error', () => {});
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    stderr.write(`The output cannot be written: ${error.message}\n`);
    exitNow(Exit.problem);
  });
}

/** Each line stays one line of plain text, whatever is in it. */
export function print(lines: readonly string[]): void {
  write(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** The escapes that `print` adds are JSON's too. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, bigintsAsText, 2).split('\n'));
}

/** Resolves once the reader has taken the line, or has left. */
export function printJsonLine(value: object): Promise<void> {
  return new Promise((resolve) => write(`${printable(JSON.stringify(value))}\n`, () => resolve()));
}

/** For the person, on standard error. It may echo an argument, so it is masked. */
export function tell(text: string): void {
  const lines = masked(text).trimEnd().split('\n');
  stderr.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** Text to the left, figures to the right, and a dash for what is not known. */
export function table(head: readonly string[], rows: readonly (readonly (string | number | null)[])[]): string[] {
  const cells = [head, ...rows].map((row) => row.map((cell) => printable(String(cell ?? '-'))));
  const widths = head.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  const pad = (cell: string, column: number) =>
    cell[typeof rows[0]?.[column] === 'string' ? 'padEnd' : 'padStart'](widths[column]!);
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}

export function showProgress(done: number, total: number): void {
  const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '.');
  if (stdout.isTTY && stderr.isTTY) stderr.write(`\r[${bar}] ${done}/${total}`);
}

export function clearProgress(): void {
  if (stdout.isTTY && stderr.isTTY) stderr.write('\r\x1b[K');
}

/** The end of the input is a no. */
export async function confirm(question: string): Promise<boolean> {
  tell(`${question} [y/N]`);
  for await (const line of createInterface({ input: process.stdin })) return /^y(es)?$/i.test(line.trim());
  return false;
}

/** From now on, the first Ctrl-C asks for a clean end. A later one ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const interrupt = () => {
    firstAt ??= performance.now();
    // Under npx one Ctrl-C comes twice: from the terminal, and passed on by npm.
    if (performance.now() - firstAt > 1000) exitNow(Exit.interrupted);
    controller.abort();
  };
  for (const name of ['SIGINT', 'SIGTERM']) {
    // A loaded module may have its own, which would exit under our feet.
    process.removeAllListeners(name);
    process.on(name, interrupt);
  }
  return controller.signal;
}

/** Ends the process once its output is out: a loaded module may hold it open. */
export async function exit(code: number): Promise<never> {
  await Promise.all([new Promise((done) => write('', done)), new Promise((done) => stderr.write('', done))]);
  exitNow(code);
}

/** From now on, the process fails if anything but `exit()` ends it. */
export function claimExit(): void {
  process.on('exit', failEarlyExit);
}

function failEarlyExit(): void {
  tell('The process ended before the command did. A module that is loaded with --app must not call process.exit().');
  process.exitCode = Exit.problem;
}

function exitNow(code: number): never {
  // A loaded module's listener could change the code too.
  process.off('exit', failEarlyExit).on('exit', () => (process.exitCode = code));
  process.exit(code);
}
