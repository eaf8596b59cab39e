import { startBroker } from 'leveret/testing';
import type { TestProject } from 'vitest/node';
import { shared } from './shared.js';

declare module 'vitest' {
  interface ProvidedContext {
    broker: { url: string; managementUrl: string; version: string; isInMemory?: boolean };
  }
}

// By default it hangs up on a socket that is silent for 5 s. A test that computes can hold up another's request for longer.
const config = { 'management.tcp.request_timeout': 120_000 };

export default async function setup(project: TestProject) {
  const { resource: broker, teardown } = await shared('broker', () => startBroker({ management: true, config }));
  project.provide('broker', { url: broker.url, managementUrl: broker.managementUrl!, version: broker.version });
  return teardown;
}
