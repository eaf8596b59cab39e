// What every library is given alike.
export const PREFETCH = 250;
/** amqplib, @golevelup/nestjs-rabbitmq and Rascal have no limit but the prefetch. */
export const CONCURRENCY = PREFETCH;
export const READER = 'bench';
export const SENDS_IN_FLIGHT = 500;
/** Leveret's default deadline, in milliseconds, for the peers that have one. */
export const TIMEOUT = 30_000;
