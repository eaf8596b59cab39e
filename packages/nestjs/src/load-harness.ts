import type { RabbitHarness } from 'leveret/testing';

/** On demand, so that a service in production does not load leveret/testing. */
export function loadHarness(): typeof RabbitHarness {
  return (require('leveret/testing') as { RabbitHarness: typeof RabbitHarness }).RabbitHarness;
}
