/** The live heap and all Buffers, in bytes. It needs `node --expose-gc`. */
export function liveBytes() {
  // The second collection waits for the first to free its Buffers.
  globalThis.gc!();
  globalThis.gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
