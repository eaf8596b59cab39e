/** One that goes with its connection, whatever type the virtual host gives by default. */
export function exclusiveQueue(name: string) {
  return { name, durable: false, exclusive: true, autoDelete: false, arguments: { 'x-queue-type': 'classic' } };
}
