import { asyncApiOf } from '#operations';
import { needSetUp } from './set-up.js';
import { Exit, printJson, tell } from './terminal.js';

export async function asyncapi(options: { app: string; title?: string; apiVersion?: string }): Promise<number> {
  const setUp = await needSetUp(options);
  if (setUp.listeners.length + setUp.publishes.length === 0)
    tell('The application has no listeners and no @Publishes, so the document is empty.');
  printJson(asyncApiOf(setUp, { title: options.title, version: options.apiVersion }));
  return Exit.ok;
}
