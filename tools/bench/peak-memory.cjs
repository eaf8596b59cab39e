// Loaded into the command, with --expose-gc. It reports the most memory that was in use after a collection.
let peak = 0;
setInterval(() => {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  peak = Math.max(peak, heapUsed + external);
}, 100).unref();
process.on('exit', () => require('node:fs').writeSync(2, `peak ${peak}\n`));
