import { startBroker } from 'leveret/testing';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    broker: { url: string; managementUrl: string; version: string };
  }
}

export default async function setup(project: TestProject) {
  const broker = await startBroker({ management: true });
  project.provide('broker', { url: broker.url, managementUrl: broker.managementUrl!, version: broker.version });
  return () => broker.stop();
}
