# The root is the one installable package; packages/* are its TypeScript projects.
packages:
  - examples
  - test
onlyBuiltDependencies:
  - esbuild
