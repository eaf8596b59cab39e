/** One node of a JSON Schema. */
export interface JsonSchema {
  /** Rules and transforms that the schema does not show, each as a phrase. */
  'x-leveret-unchecked'?: readonly string[];
  /** For a field with an unchecked part: it may be left out, and that part then does not run. */
  'x-leveret-optional'?: true;
  /** Named rules of class-validator that have no keyword. Two with the same text accept the same values. */
  'x-leveret-rules'?: readonly string[];
  [keyword: string]: unknown;
}

/** Changes the node, and returns it. */
export function withUnchecked(node: JsonSchema, what: string): JsonSchema {
  node['x-leveret-unchecked'] = [...new Set([...(node['x-leveret-unchecked'] ?? []), what])];
  return node;
}
