import { checkArguments, is } from '#internal';
import { type BodyStore, ConfigError } from 'leveret';

/** The part of an `S3Client` from `@aws-sdk/client-s3` that Leveret uses. */
export interface S3Sender {
  /** Sends a command. */
  send(command: never, options?: never): unknown;
}

/** The options of `s3Store()`. */
export interface S3StoreOptions {
  /** The bucket, which must exist. */
  readonly bucket: string;
  /** What the key of each object starts with, such as `bodies/`. Default: nothing. */
  readonly prefix?: string;
}

type Commands = Record<'PutObjectCommand' | 'GetObjectCommand', new (input: object) => never>;

const clientSchema = is.code(
  'an S3Client',
  (value) => typeof (value as Partial<S3Sender> | null | undefined)?.send === 'function',
);
const optionsSchema = is.object<S3StoreOptions>({ bucket: is.text, prefix: is.shortText }, { required: ['bucket'] });

/**
 * Keeps each large body as an object in S3, or in a service with the same API.
 *
 * @example
 * new RabbitApplication({ largeBodies: { store: s3Store(new S3Client(), { bucket: 'messages' }) } });
 */
export function s3Store(client: S3Sender, options: S3StoreOptions): BodyStore {
  checkArguments('s3Store()', [clientSchema, client], [optionsSchema, options]);
  const { PutObjectCommand, GetObjectCommand } = loadCommands();
  const { bucket: Bucket, prefix = '' } = options;
  const send = async (command: never, abortSignal: AbortSignal) => client.send(command, { abortSignal } as never);
  return {
    async put(name, Body, signal) {
      await send(new PutObjectCommand({ Bucket, Key: prefix + name, Body }), signal);
    },

    async get(name, signal) {
      try {
        const object = await send(new GetObjectCommand({ Bucket, Key: prefix + name }), signal);
        return (object as { Body: AsyncIterable<Uint8Array> }).Body;
      } catch (error) {
        if ((error as Error).name === 'NoSuchKey') return undefined;
        throw error;
      }
    },
  };
}

function loadCommands(): Commands {
  try {
    return require('@aws-sdk/client-s3') as Commands;
  } catch (cause) {
    throw new ConfigError('s3Store() cannot load @aws-sdk/client-s3. Install it beside leveret.', { cause });
  }
}
