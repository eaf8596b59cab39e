// What the manual's samples take for granted: the reader's own classes and values.
import type { Database, Statement } from 'better-sqlite3';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Express } from 'express';
import type { FastifyInstance } from 'fastify';
import type { Knex } from 'knex';
import type { Kysely } from 'kysely';
import type { RabbitApplication, RabbitTemplate } from 'leveret';
import type { Outbox, OutboxMessage, PostgresStore } from 'leveret/outbox';
import type { Server } from 'node:http';
import type { Pool, PoolClient } from 'pg';
import type { DataSource } from 'typeorm';
import type { PrismaClient } from '../../../test/outbox/prisma/generated/postgres/client.js';

declare global {
  class Cancellation {
    reason: string;
  }
  class Entry {
    account: string;
  }
  class Job {
    name: string;
  }
  class Line {
    quantity: number;
  }
  class Order {
    id: string;
    customerId: string;
  }
  class OrderPlaced {
    id: string;
    quantity: number;
  }
  class Price {
    cents: number;
  }
  class Quote {
    cents: number;
  }
  class QuoteRequest {
    quantity: number;
  }
  class Reading {
    value: number;
  }
  class Return {
    orderId: string;
  }

  class Audit {}
  class Billing {
    constructor(template?: RabbitTemplate);
  }
  class Shipping {
    constructor(template: RabbitTemplate);
  }
  class ConfigModule {}
  class ConfigService {
    getOrThrow<T>(key: string): T;
  }

  const rabbit: RabbitApplication;
  const services: object[];
  const url: string, legacyUrl: string, id: string;
  const order: Order, report: object, reservation: object, bytes: Buffer;
  const response: Response;
  const histogram: { record(value: number, attributes: object): void };

  const app: Express, server: Server, fastify: FastifyInstance;

  const connectionString: string;
  const pool: Pool, db: Database, insertOrder: Statement, kysely: Kysely<{ orders: Order }>;
  const knex: Knex, dataSource: DataSource, prisma: PrismaClient;
  const drizzle: NodePgDatabase, orders: PgTable;
  const store: PostgresStore, outbox: Outbox<PostgresStore>, message: OutboxMessage;
  function inTransaction<T>(pool: Pool, work: (tx: PoolClient) => Promise<T>): Promise<T>;
}
