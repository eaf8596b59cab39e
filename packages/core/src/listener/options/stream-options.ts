import { is } from '../../support/schema';

/** How a listener reads a stream. */
export interface StreamOptions {
  /**
   * The name under which the position is kept in the broker. Of all processes with one name, one reads and the others
   * stand by. Default: none, so no position is kept and every process reads.
   */
  readonly reader?: string;
  /** Where to begin when there is no position. A `Date` may begin a little earlier, at the broker's chunk. Default: `next`. */
  readonly from?: 'first' | 'next' | number | Date;
  /**
   * Gives the last offset that was handled, or `undefined` for `from`. It is asked each time this process becomes the
   * reader, and wins over the kept position. It needs a `reader` and a concurrency of 1. Default: none.
   */
  readonly lastOffset?: () => number | undefined | PromiseLike<number | undefined>;
}

export const streamSchema = is.object<StreamOptions>(
  { reader: is.name, from: is.either(is.choice('first', 'next'), is.integer(0), is.date), lastOffset: is.function },
  {
    rule({ reader = '' }, place) {
      const [suffix] = /\.(lock|position|dlq|retry)(?=\.|$)/.exec(reader) ?? [];
      if (suffix)
        place.at('reader').report(`"${suffix}" is part of the names of a reader's helper queues. Leave it out.`);
    },
  },
);
