// Installs run no scripts, so better-sqlite3 comes without its addon. This compiles it, once for all clones.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const source = realpathSync(new URL('../test/node_modules/better-sqlite3', import.meta.url));
const { version } = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8'));
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'leveret');
const cached = join(cache, `better-sqlite3-${version}-${process.platform}-${process.arch}-${process.versions.modules}`);
const ADDON = 'build/Release/better_sqlite3.node';

if (!existsSync(cached)) compile();
// The one that is there may be for another version of Node.
const target = join(source, ADDON);
if (!existsSync(target) || !readFileSync(target).equals(readFileSync(cached))) cpSync(cached, target);

function compile() {
  console.error(`Compiling better-sqlite3 ${version} into ${cache}, once. It needs python3, make and a C++ compiler.`);
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(`${cached}_`);
  try {
    cpSync(source, folder, { recursive: true, filter: (path) => path !== join(source, 'node_modules') });
    // npm lends its node-gyp to a package's scripts. Full optimisation would take three times as long.
    const env = { ...process.env, CFLAGS: '-O1', CXXFLAGS: '-O1', JOBS: 'max' };
    execFileSync('npm', ['run', 'build-release'], { cwd: folder, env, stdio: 'pipe' });
    renameSync(join(folder, ADDON), cached);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
