import { BaseSequencer, type TestSpecification } from 'vitest/node';

// Vitest orders by project name and then by file size, which would leave these to run alone at the end.
const FIRST = [
  'outbox/stalls',
  'contracts/comparison-property',
  'delay/expires',
  'package/install',
  'package/',
  'private-broker/',
  'cli/dlq',
  'cli/',
  'examples/',
];

function rank({ moduleId, project }: TestSpecification) {
  const index = FIRST.findIndex((prefix) => moduleId.startsWith(`${project.config.root}/test/${prefix}`));
  return index < 0 ? FIRST.length : index;
}

/** Starts the files that take longest first, so that the short ones fill the gaps. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
