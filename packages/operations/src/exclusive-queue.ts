/** A queue that is deleted with its connection, whatever the default queue type of the virtual host is. */
export function exclusiveQueue(name: string) {
  return { name, durable: false, exclusive: true, autoDelete: false, arguments: { 'x-queue-type': 'classic' } };
}
