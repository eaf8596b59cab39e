// A worker with Prometheus metrics, JSON logs, and probes for Kubernetes. Try: curl localhost:3000/metrics
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { metrics } from '@opentelemetry/api';
import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { MeterProvider } from '@opentelemetry/sdk-metrics';
import { RabbitApplication, RabbitListener } from 'leveret';
import { openTelemetry } from 'leveret/otel';
import { pino } from 'pino';

const logger = pino();
const prometheus = new PrometheusExporter({ preventServerStart: true });
metrics.setGlobalMeterProvider(new MeterProvider({ readers: [prometheus] }));

class Billing {
  @RabbitListener({ queue: { name: 'example.invoices' }, type: Number, circuitBreaker: true })
  invoice(amount: number) {
    if (amount < 0) throw new RangeError('An amount cannot be negative');
    logger.info({ amount }, 'Invoiced');
  }
}

const rabbit = new RabbitApplication({
  url: process.env.RABBITMQ_URL,
  services: [new Billing()],
  plugins: [openTelemetry()],
  log: ({ level, message, error, ...fields }) => logger[level]({ ...fields, err: error }, message),
  // The process serves its probes while it waits for the broker.
  waitForBroker: false,
});

const server = createServer((request, response) => {
  if (request.url === '/metrics') return prometheus.getMetricsRequestHandler(request, response);
  // A restart cannot fix a broker outage, so the liveness probe does not check the broker.
  if (request.url === '/live') return void response.end();
  if (request.url !== '/ready') return void response.writeHead(404).end();
  const { status, reason } = rabbit.health();
  response.writeHead(status === 'up' ? 200 : 503, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ status, reason }));
});

await rabbit.start();
await once(server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1'), 'listening');
const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
logger.info(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);

await signalled;
await rabbit.stop();
server.close();
