// Two services that share one file of contracts. They run in one process here, each with an application of its own.
import billing, { charged } from './billing.js';
import shop, { sell } from './shop.js';

await billing.start();
await shop.start();
await sell();
await charged.finished;
await Promise.all([shop.stop(), billing.stop()]);
