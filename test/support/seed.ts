/** The same cases on every run, unless `LEVERET_SEED` asks for others. */
export const seed = Number(process.env.LEVERET_SEED ?? 1);
