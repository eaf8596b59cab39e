import { ConfigError } from 'leveret';

/** What the SQL of the two databases differs in. */
export interface Dialect {
  /** The database's clock, in milliseconds, so that the clocks of the processes do not matter. */
  readonly now: string;
  readonly serialKey: string;
  readonly bytes: string;
  /** Follows `id`, and makes the database fetch the rows by their key rather than join. */
  among(select: string): string;
  /** Selects the numbers of a JSON list. */
  numbersIn(parameter: string): string;
}

export interface Tables {
  readonly outbox: string;
  readonly inbox: string;
  readonly version: string;
}

/** Step n leads from version n to n + 1. A released step never changes. */
const STEPS: readonly ((tables: Tables, dialect: Dialect) => string)[] = [
  ({ outbox, inbox, version }, { serialKey, bytes }) => `\
CREATE TABLE ${version} (version integer NOT NULL);
INSERT INTO ${version} VALUES (0);
CREATE TABLE ${outbox} (
  id ${serialKey},
  status text NOT NULL,
  message_id text NOT NULL,
  exchange text NOT NULL,
  routing_key text NOT NULL,
  ordering_key text,
  properties text NOT NULL,
  added_at bigint NOT NULL,
  due_at bigint NOT NULL,
  claim text,
  attempts integer NOT NULL DEFAULT 0,
  error text,
  body ${bytes} NOT NULL
);
CREATE INDEX ${outbox}_new ON ${outbox} (id) WHERE status = 'new';
CREATE INDEX ${outbox}_ready ON ${outbox} (due_at, id) WHERE status = 'ready';
CREATE INDEX ${outbox}_heads ON ${outbox} (ordering_key) WHERE status IN ('ready', 'failed') AND ordering_key IS NOT NULL;
CREATE INDEX ${outbox}_blocked ON ${outbox} (ordering_key, id) WHERE status = 'blocked';
CREATE INDEX ${outbox}_failed ON ${outbox} (id) WHERE status = 'failed';
CREATE INDEX ${outbox}_sent ON ${outbox} (due_at) WHERE status = 'sent';
CREATE TABLE ${inbox} (
  consumer text NOT NULL,
  message_id text NOT NULL,
  added_at bigint NOT NULL,
  PRIMARY KEY (consumer, message_id)
);
CREATE INDEX ${inbox}_age ON ${inbox} (consumer, added_at);
`,
];

export const VERSION = STEPS.length;

/** Reads the rows of the version table. */
export function versionIn(rows: readonly Record<string, unknown>[], { version }: Tables): number {
  if (rows.length === 1) return Number(rows[0]!.version);
  throw new ConfigError(
    `${version} has ${rows.length} rows, and must have one, with the version of the tables. If this Leveret made them, ` +
      `run: DELETE FROM ${version}; INSERT INTO ${version} VALUES (${VERSION});`,
  );
}

/** Empty if there is nothing to do. */
export function migrationSql(from: number, tables: Tables, dialect: Dialect): string {
  if (from > VERSION) {
    throw new ConfigError(
      `${tables.version} says version ${from}, and this Leveret knows only up to ${VERSION}. Upgrade Leveret.`,
    );
  }
  const steps = STEPS.slice(from).map((step) => step(tables, dialect));
  return steps.length === 0 ? '' : `${steps.join('')}UPDATE ${tables.version} SET version = ${VERSION};\n`;
}
