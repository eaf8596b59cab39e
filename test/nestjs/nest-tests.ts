import type { INestApplication, ModuleMetadata } from '@nestjs/common';
import type { AbstractHttpAdapter } from '@nestjs/core';
import { expect } from 'vitest';
import { baseTest, eventually } from '../support/index.js';
import { newVhost } from '../support/memory-vhost.js';
import type { Vhost } from '../support/vhost.js';
import { loadNest } from './load-nest.js';

type Build = (root: ModuleMetadata, adapter?: AbstractHttpAdapter) => Promise<INestApplication>;

export const MAJORS = [11, 12];

/** That version's exports and Leveret's, and a `test` that has `build` and a second vhost, `other`. */
export function onNest(major: number) {
  const modules = loadNest(major);
  const { nest } = modules;
  const { Module } = nest;

  // Nest's logger is global, so these run one at a time.
  const test = baseTest.extend<{ build: Build; other: Vhost }>({
    other: async ({ skip }, use) => {
      const vhost = newVhost(skip);
      await vhost.create();
      await use(vhost);
      await vhost.delete();
    },
    build: async ({ log, vhost: _outlivesTheApplications }, use) => {
      const apps: INestApplication[] = [];
      await use(async (root, adapter) => {
        @Module(root)
        class Root {}
        const logger = { log: log.info, warn: log.warn, error: log.error };
        const options = { logger, abortOnError: false };
        const { NestFactory } = nest;
        apps.push(await (adapter ? NestFactory.create(Root, adapter, options) : NestFactory.create(Root, options)));
        return apps.at(-1)!;
      });
      for (const app of apps) await app.close();
    },
  });
  return { ...modules, test };
}

/** An exclusive queue lasts exactly as long as the connection that declared it. */
export const witness = { queues: [{ name: 'witness', exclusive: true }] };
export const disconnects = (vhost: Vhost) =>
  eventually(async () => expect(await vhost.queue('witness')).toBeUndefined());
