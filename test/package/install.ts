import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './run.js';

export const NPM_ENV = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

export const addPackages = (cwd: string, ...specs: string[]) =>
  run('npm', ['install', ...specs], { cwd, env: NPM_ENV });

/** Makes a user's project in the new folder `cwd`, with the package installed from `spec`. */
export async function install(cwd: string, spec: string) {
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "type": "commonjs" }');
  await addPackages(cwd, spec, '@types/node@20');
}

/** Copies a project into `cwd`. Unlike `cpSync()` by default, `cp` keeps the links in `.bin` relative. */
export const copyProject = (project: string, cwd: string) => run('cp', ['-R', `${project}/.`, cwd]);
