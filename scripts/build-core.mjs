// Bundles the core package into one file, since Node takes longer to find and open its modules than to run them.
// tsc checks the source and writes the declarations.
import { build } from 'esbuild';
import { fileURLToPath } from 'node:url';
import { writeAtomically } from './write-file.mjs';

const options = {
  absWorkingDir: fileURLToPath(new URL('../packages/core', import.meta.url)),
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // The source is in strict mode, where an assignment that fails throws. esbuild adds no directive for stdin.
  banner: { js: '"use strict";' },
  write: false,
};
// Without keepNames, which slows every closure that is created. A test checks that the public classes keep their names.
const core = await build({
  ...options,
  stdin: {
    contents: "export * from './index'; export * from './internal';",
    resolveDir: `${options.absWorkingDir}/src`,
  },
  outfile: 'dist/core.js',
});

// Both entry points re-export from the bundle, so that they share its classes and its state.
const fromBundle = {
  name: 'from-bundle',
  setup: (builder) =>
    builder.onResolve({ filter: /^\./ }, ({ kind }) =>
      kind === 'entry-point' ? undefined : { path: './core.js', external: true },
    ),
};
const entries = await build({
  ...options,
  entryPoints: ['src/index.ts', 'src/internal.ts'],
  outdir: 'dist',
  plugins: [fromBundle],
});

for (const { path, contents } of [...core.outputFiles, ...entries.outputFiles]) writeAtomically(path, contents);
