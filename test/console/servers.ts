// The ways to serve a console. Each gives its address, and ends with the test.
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import express from 'express';
import fastify from 'fastify';
import { type ConsoleHandler, type ConsoleOptions, createConsole } from 'leveret/console';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { repository } from '../package/run.js';
import { eventually } from '../support/index.js';

const PATH = '/admin/queues';

export const HOSTS = {
  Node: async (handler: ConsoleHandler) => createServer(handler),
  // With parsers that read any body first.
  Express: async (handler: ConsoleHandler) =>
    createServer(express().use(express.json(), express.text()).use(PATH, handler)),
  async Fastify(handler: ConsoleHandler) {
    const app = fastify().all(PATH, (request, reply) => {
      reply.hijack();
      handler(Object.assign(request.raw, { body: request.body }), reply.raw);
    });
    await app.ready();
    return app.server;
  },
  async Nest(handler: ConsoleHandler): Promise<Server> {
    class AppModule {}
    Module({})(AppModule);
    const app = await NestFactory.create(AppModule, { logger: false });
    await app.use(PATH, handler).init();
    return app.getHttpServer();
  },
};

export async function mount(
  rabbit: Parameters<typeof createConsole>[0],
  options: Partial<ConsoleOptions> = {},
  host: keyof typeof HOSTS = 'Node',
) {
  const server = await HOSTS[host](createConsole(rabbit, { authorize: () => true, allowWrites: true, ...options }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // After the fixtures, so that no page is left to ask.
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`;
}

export async function standalone(args: string[]) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('RABBITMQ_')));
  const child = spawn(process.execPath, ['packages/cli/dist/main.js', 'console', ...args], { cwd: repository, env });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const pipe of ['stdout', 'stderr'] as const) child[pipe].on('data', (data) => (output[pipe] += data));
  const ended = once(child, 'close').then(([code, signal]) => code ?? signal);
  await eventually(() => expect(output.stdout, output.stderr).toContain('\n'), 60_000);
  return { url: output.stdout.trim(), child, output, ended };
}

/** Asks as the page does. */
export async function ask(url: string, params: Record<string, string>, body?: object) {
  const address = new URL(url);
  for (const [name, value] of Object.entries(params)) address.searchParams.set(name, value);
  const response = await fetch(address, {
    headers: { 'x-leveret-console': '1' },
    ...(body && { method: 'POST', body: JSON.stringify({ id: randomUUID(), ...body }) }),
  });
  // The lines before the last tell of the progress.
  return { code: response.status, ...JSON.parse((await response.text()).split('\n').at(-1)!) };
}

export const look = (url: string, search = '') => ask(url, { read: 'parked', queue: 'billing', search });
export const refsIn = ({ groups }): string[] => groups.flatMap(({ messages }) => messages.map(({ ref }) => ref));
/** All that a look has counted, whether or not it has listed them. */
export const allIn = ({ groups, checksum }) => ({ count: groups.reduce((sum, { count }) => sum + count, 0), checksum });
export const act = (url: string, write: string, choice: string[] | object, rest?: object) =>
  ask(url, { write }, { queue: 'billing', [Array.isArray(choice) ? 'refs' : 'matching']: choice, ...rest });
