import { quote } from '#internal';
import type { Management } from '../management.js';
import type { SetUp } from '../set-up.js';
import { listedReaders, readersIn, uniqueReaders } from './readers.js';

/** Tells someone who has named a stream which name to use instead. */
export async function readerAdvice(
  stream: string,
  setUp: SetUp | undefined,
  management: Management | undefined,
): Promise<string> {
  const listed = (await management?.queues()) ?? [];
  const names = uniqueReaders([...listedReaders(listed), ...readersIn(setUp?.plans ?? [])])
    .filter((each) => each.stream === stream)
    .map(({ name }) => quote(name));
  const known = names.length > 0 ? `: ${new Intl.ListFormat('en', { type: 'disjunction' }).format(names)}` : '';
  return `Use one of its readers, in the form ${quote(`${stream}.<reader>`)}${known}.`;
}
