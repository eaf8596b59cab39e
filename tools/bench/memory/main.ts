// What an outage costs in memory and in time, on a private broker. It fails if a figure is past its limit.
import { startBroker } from 'leveret/testing';
import { burst, sendsWhileDown } from './sends.js';
import { afterCut, afterKill, afterSilence } from './recovery.js';

const broker = await startBroker();
try {
  console.log(`RabbitMQ ${broker.version}, Node ${process.version}`);
  for (const measure of [sendsWhileDown, burst, afterCut, afterSilence, afterKill]) {
    const { text, isMet } = await measure(broker);
    console.log(`${isMet ? 'ok  ' : 'MISS'} ${text}`);
    if (!isMet) process.exitCode = 1;
  }
} finally {
  await broker.stop();
}
