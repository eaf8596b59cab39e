import { messageOf } from '../support/text';
import { transformer } from './transformer-internals';
import { classValidator } from './validator-rules';

/** A line for each peer dependency that is missing. They are loaded at first use, which would be too late to say so. */
export function missingPeers(): string[] {
  try {
    require.resolve('class-transformer');
    require.resolve('class-validator');
    return [];
  } catch {
    // A bundle has them inside, where only loading finds them.
    return Object.entries({ 'class-transformer': transformer, 'class-validator': classValidator }).flatMap(
      ([name, load]) => {
        try {
          load();
          return [];
        } catch (error) {
          return `Leveret needs the package ${name}. Install it: npm install ${name} (${messageOf(error).split('\n')[0]})`;
        }
      },
    );
  }
}
