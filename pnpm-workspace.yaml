# The root is the one installable package; packages/* are its TypeScript projects.
packages:
  - examples
  - scripts/checks
  - test
  - test/nestjs/nest-11
  - tools
  - tools/bench/compare
onlyBuiltDependencies:
  - esbuild
