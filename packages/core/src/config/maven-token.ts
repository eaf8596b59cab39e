import type { ScalarNode } from './config-node';

const TOKEN = /(?<![\w\\])@[a-z][\w.-]{0,200}@(?!\w)/gi;

export const UNFILTERED =
  'an @…@ token, which Maven filtering fills in during the build. Load the filtered copy in target/classes, or ' +
  'use a ${…} placeholder.';

/**
 * Whether a token that was written in `node` is still in `text`, its value with the placeholders filled in. Free text,
 * such as a password, may look like one by chance, so there it needs a dot in its name or to be the whole plain value.
 */
export function hasMavenToken(node: ScalarNode, text: string, isFreeText: boolean): boolean {
  const written = node.escaped ?? node.text;
  const tokens = (written.match(TOKEN) ?? []).slice(0, 100).filter((token) => text.includes(token));
  // YAML allows no plain value to start with @, so such a value is valid only once it is filtered.
  if (node.isPlain && node.escaped === undefined && written.startsWith('@')) return true;
  return tokens.some((token) => !isFreeText || token.includes('.') || (node.isPlain && token === written.trim()));
}

/** How to say that the value is meant as it is. */
export function literalAdvice(node: ScalarNode): string {
  return node.escaped === undefined
    ? 'If the text is meant literally, pass it through a placeholder.'
    : 'If the text is meant literally, write each @ as \\@.';
}
