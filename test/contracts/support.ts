import { createRequire } from 'node:module';
import { Parser } from '@asyncapi/parser';

const require = createRequire(import.meta.url);
const { ApplicationModel } = require('../../packages/core/dist/internal.js');
const { asyncApiOf, contractChanges, setUpOf, usesIn } = require('../../packages/operations/dist/index.js');

/** The document of an application with these options, and a listener for each entry of `listen`. */
export async function documentOf({ listen = [], ...options }: Record<string, unknown>): Promise<string> {
  const model = new ApplicationModel({ listener: { unknownProperties: 'drop' }, ...options });
  for (const each of listen as object[]) model.addListener(each, () => {});
  return JSON.stringify(asyncApiOf(await setUpOf(model)));
}

export async function changesBetween(before, after): Promise<{ problems: string[]; notes: string[] }> {
  return contractChanges(usesIn(await documentOf(before)), usesIn(await documentOf(after)));
}

/** The errors that the AsyncAPI project's own parser finds. */
export async function complaintsAbout(document: string) {
  const diagnostics = await new Parser().validate(document);
  return diagnostics
    .filter(({ severity }) => Number(severity) === 0)
    .map(({ path, message }) => `${path.join('.')}: ${message}`);
}
