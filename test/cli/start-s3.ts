import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { randomUUID } from 'node:crypto';
import { freePort } from '../../packages/testing/src/broker/free-port.js';
import { fromConda } from '../outbox/find-server.js';
import { keepServer } from '../outbox/kept-server.js';

export const findS3 = () => fromConda('seaweedfs', 'SeaweedFS', 'seaweedfs=4');

/** SeaweedFS on 127.0.0.1, with the bucket "messages". It reports to nobody. */
export async function startS3(programs: NonNullable<Awaited<ReturnType<typeof findS3>>>) {
  const ports = new Map<string, number>();
  for (const part of ['master', 'volume', 'filer', 's3'])
    for (const kind of ['port', 'port.grpc']) ports.set(`${part}.${kind}`, await freePort());
  const credentials = { accessKeyId: 'leveret', secretAccessKey: randomUUID() };
  const options = {
    endpoint: `http://127.0.0.1:${ports.get('s3.port')}`,
    region: 'us-east-1',
    forcePathStyle: true,
    credentials,
    maxAttempts: 1,
  };
  const client = new S3Client(options);
  const flags = [
    '-dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=256 -volume.max=20 -volume.minFreeSpace=0',
    '-s3 -s3.iam=false -s3.port.iceberg=0 -s3.localSocket=s3.sock -filer.localSocket=filer.sock',
    ...[...ports].map(([name, port]) => `-${name}=${port}`),
  ];
  const server = await keepServer({
    name: 'SeaweedFS',
    programs,
    env: { AWS_ACCESS_KEY_ID: credentials.accessKeyId, AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey },
    initialize: 'true',
    serve: `weed server ${flags.join(' ')}`,
    crashSignal: 'KILL',
    async ping() {
      await client.send(new CreateBucketCommand({ Bucket: 'messages' })).catch(() => {});
      await client.send(new PutObjectCommand({ Bucket: 'messages', Key: 'ping', Body: Buffer.alloc(5000) }));
    },
  });
  return { ...server, client, options };
}
