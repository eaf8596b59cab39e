/** The examples print their own output, so only Leveret's errors are shown. */
export const logger = { info() {}, warn() {}, error: console.error };

/** Lets an example end: `finished` resolves once `tick()` has been called `count` times. */
export function countdown(count: number): { tick: () => void; finished: Promise<void> } {
  let tick!: () => void;
  const finished = new Promise<void>((resolve) => {
    tick = () => {
      if (--count === 0) resolve();
    };
  });
  return { tick, finished };
}
