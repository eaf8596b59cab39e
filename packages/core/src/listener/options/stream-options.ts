import { is } from '../../support/schema';

/** How a listener reads a stream. */
export interface StreamOptions {
  /**
   * The name under which the position is saved in the broker. Among the processes that use the same name, one reads and
   * the others stand by.
   * Default: none, so no position is saved and every process reads.
   */
  readonly reader?: string;
  /**
   * Where to start when there is no saved position. With a `Date`, reading may start a little earlier, at the beginning
   * of the broker's chunk.
   * Default: `next`.
   */
  readonly from?: 'first' | 'next' | number | Date;
  /**
   * Returns the last offset that was handled, or `undefined` to start at `from`. It is called each time this process
   * becomes the reader, and overrides the saved position. It requires `reader` and a concurrency of 1.
   * Default: none.
   */
  readonly lastOffset?: () => number | undefined | PromiseLike<number | undefined>;
}

export const streamSchema = is.object<StreamOptions>(
  { reader: is.name, from: is.either(is.choice('first', 'next'), is.integer(0), is.date), lastOffset: is.function },
  {
    rule({ reader = '' }, place) {
      const [suffix] = /\.(lock|position|dlq|retry)(?=\.|$)/.exec(reader) ?? [];
      if (suffix)
        place
          .at('reader')
          .report(`"${suffix}" is reserved for the names of a reader's helper queues. Remove it from the name.`);
    },
  },
);
