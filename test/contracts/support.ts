import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Parser } from '@asyncapi/parser';

/** The code of the build in a folder. */
export function buildIn(folder: string) {
  const require = createRequire(join(folder, 'package.json'));
  return { ...require('./packages/core/dist/internal.js'), ...require('./packages/operations/dist/index.js') };
}

const current = buildIn(join(import.meta.dirname, '../..'));

/** An application with these options, and a listener for each entry of `listen`. */
function setUpWith({ listen = [], ...options }: Record<string, unknown>, build = current) {
  // Release 0.2 has no such option.
  const defaults = build === current && { listener: { unknownProperties: 'drop' } };
  const model = new build.ApplicationModel({ ...defaults, ...options });
  for (const each of listen as object[]) model.addListener(each, () => {});
  return build.setUpOf(model);
}

export async function documentOf(options: Record<string, unknown>, build = current): Promise<string> {
  return JSON.stringify(build.asyncApiOf(await setUpWith(options, build)));
}

export async function changesSince(document: string, after): Promise<{ problems: string[]; notes: string[] }> {
  return current.contractChanges(current.usesIn(document), await setUpWith(after));
}

export async function changesBetween(before, after): Promise<{ problems: string[]; notes: string[] }> {
  return changesSince(await documentOf(before), after);
}

/** The errors that the AsyncAPI project's own parser finds. */
export async function complaintsAbout(document: string) {
  const diagnostics = await new Parser().validate(document);
  return diagnostics
    .filter(({ severity }) => Number(severity) === 0)
    .map(({ path, message }) => `${path.join('.')}: ${message}`);
}
