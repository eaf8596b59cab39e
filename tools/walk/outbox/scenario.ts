import { Random } from '../random.js';

const LIBRARIES = [
  ['pg', 'PostgreSQL'],
  ['mysql2', 'MySQL'],
  ['better-sqlite3', 'SQLite'],
  ...['knex', 'Kysely', 'Drizzle', 'TypeORM', 'Prisma'].flatMap(
    (name) =>
      [
        [name, 'PostgreSQL'],
        [name, 'MySQL'],
      ] as const,
  ),
] as const;
const SERVER_FAULTS = ['restart', 'reset', 'silence', 'full pool'] as const;
const OTHER_FAULTS = ['long transaction', 'broker cut', 'deploy'] as const;

export type OutboxFault = (typeof SERVER_FAULTS | typeof OTHER_FAULTS)[number];

export interface OutboxScenario {
  readonly seed: number;
  readonly library: string;
  readonly database: (typeof LIBRARIES)[number][1];
  readonly faults: readonly OutboxFault[];
  readonly secondRelay?: true;
  readonly smallPool?: true;
  readonly smallBatches?: true;
  readonly schedules?: true;
  /** A saga takes each message, in place of the inbox. */
  readonly saga?: true;
}

const FLAGS = ['secondRelay', 'smallPool', 'smallBatches', 'schedules', 'saga'] as const;

/** Any 13 seeds in a row have every library on every database. */
export function outboxScenarioOf(seed: number): OutboxScenario {
  const random = new Random(`outbox ${seed}`);
  const [library, database] = LIBRARIES[seed % LIBRARIES.length]!;
  const possible =
    database === 'SQLite'
      ? OTHER_FAULTS
      : [...SERVER_FAULTS, ...SERVER_FAULTS, ...OTHER_FAULTS, 'long transaction' as const];
  const faults = Array.from({ length: 2 + random.below(3) }, () => random.pick(possible));
  const flags = FLAGS.filter((flag) => random.percent(flag === 'schedules' ? 75 : 40));
  return { seed, library, database, faults, ...Object.fromEntries(flags.map((flag) => [flag, true])) };
}

/** Each has one thing less. */
export function simplerOutboxScenarios(scenario: OutboxScenario): OutboxScenario[] {
  return [
    ...scenario.faults.map((_, index) => ({ ...scenario, faults: scenario.faults.toSpliced(index, 1) })),
    ...FLAGS.filter((flag) => scenario[flag]).map((flag) => ({ ...scenario, [flag]: undefined })),
  ];
}
