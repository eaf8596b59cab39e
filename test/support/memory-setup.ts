import { beforeEach } from 'vitest';
import { TESTS_LEFT_OUT } from './memory-exceptions.js';

beforeEach(({ task, skip }) => {
  const entry = TESTS_LEFT_OUT.find(
    ([file, name]) => task.file.name === `test/${file}.test.ts` && task.fullTestName.includes(name),
  );
  if (entry) skip(entry[2]);
});
