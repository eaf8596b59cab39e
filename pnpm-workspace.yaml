# The root is the one installable package; packages/* are its TypeScript projects.
packages:
  - bench/compare
  - examples
  - scripts/checks
  - test
  - test/nestjs/nest-11
onlyBuiltDependencies:
  - esbuild
