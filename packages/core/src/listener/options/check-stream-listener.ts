import type { OptionPath } from '../../support/option-path';
import type { ListenerSettings } from './listener-settings';

/** Reports each option that cannot work on a stream. */
export function checkStreamListener(settings: ListenerSettings, place: OptionPath): void {
  const refuse = (isWrong: unknown, option: string, problem: string) => {
    if (isWrong)
      option
        .split('.')
        .reduce((path, key) => path.at(key), place)
        .report(problem);
  };
  const { acknowledgeMode, retry, recoverer, exclusive, priority, concurrency, orderBy, batch } = settings;
  const { reader, from, lastOffset } = settings.stream ?? {};
  const streamCount = settings.queues.length;
  const oneReader = 'To have one process read at a time, set stream.reader.';
  refuse(acknowledgeMode === 'none', 'acknowledgeMode', 'a stream needs acks. Use "auto" or "manual".');
  refuse(
    retry.mode === 'broker',
    'retry.mode',
    'a retry in the broker would add the message to the stream again, for every reader. Use "local".',
  );
  refuse(
    recoverer === 'reject' || recoverer === 'dead-letter',
    'recoverer',
    'a stream has no dead-letter exchange. Use "park" with stream.reader, or a function.',
  );
  refuse(
    recoverer === 'park' && reader === undefined,
    'recoverer',
    'only a named reader of a stream has a parking queue. Set stream.reader, or use a function.',
  );
  refuse(
    settings.partitions,
    'partitions',
    'a stream keeps its messages, so they cannot be moved into partitions. Use a queue.',
  );
  refuse(exclusive, 'exclusive', `a stream has no exclusive consumer. ${oneReader}`);
  refuse(priority, 'priority', `a stream has no consumer priority. ${oneReader}`);
  refuse(
    streamCount > 1 && typeof from === 'number',
    'stream.from',
    'an offset belongs to one stream. Use one listener for each stream.',
  );
  if (!lastOffset) return;
  const inOrder = 'one saved offset can stand for all earlier messages only if they are handled in order.';
  refuse(reader === undefined, 'stream.lastOffset', 'it needs one process to read at a time. Set stream.reader.');
  refuse(concurrency > 1, 'stream.lastOffset', `${inOrder} Use a concurrency of 1.`);
  refuse(orderBy, 'stream.lastOffset', `${inOrder} Remove orderBy, which lets one key overtake another.`);
  refuse(
    batch && acknowledgeMode === 'manual',
    'stream.lastOffset',
    `${inOrder} Messages of a batch that are settled manually can be retried in any order. Use the acknowledgeMode "auto".`,
  );
  refuse(streamCount > 1, 'stream.lastOffset', 'an offset belongs to one stream. Use one listener for each stream.');
}
