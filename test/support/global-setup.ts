import { startBroker } from 'leveret/testing';
import type { TestProject } from 'vitest/node';
import { shared } from './shared.js';

declare module 'vitest' {
  interface ProvidedContext {
    broker: { url: string; managementUrl: string; version: string };
  }
}

export default async function setup(project: TestProject) {
  const { resource: broker, teardown } = await shared('broker', () => startBroker({ management: true }));
  project.provide('broker', { url: broker.url, managementUrl: broker.managementUrl!, version: broker.version });
  return teardown;
}
