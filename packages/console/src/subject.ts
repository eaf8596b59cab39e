import { type CheckedOptions, type Log, type Bodies } from '#internal';
import type { SetUp } from '#operations';
import type { RabbitApplication } from 'leveret';
import type { ConsoleOutbox } from './console-outbox.js';

/** What a console shows, and may do. */
export interface Subject {
  readonly checked: CheckedOptions;
  readonly bodies: Bodies;
  readonly managementUrl: string | undefined;
  /** Default: the configured queues, or all. */
  readonly queues: readonly string[];
  readonly allowsWrites: boolean;
  /** Whether data is served only with the command's token, and the page's own files without it. */
  readonly hasToken?: boolean;
  readonly log: Log;
  readonly rabbit?: Pick<RabbitApplication, 'health' | 'stats' | 'listener'>;
  readonly outbox?: ConsoleOutbox;
  /** Asked each time, since a running application can add listeners. */
  setUp(): Promise<SetUp | undefined>;
}
