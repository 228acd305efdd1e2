// To build a git dependency, npm runs `npm install` in a temporary clone. Under `npm install --global` that inner
// install is global too: it fetches no build tools, and links the clone, which is about to be deleted, into place.
// This puts both right, and does nothing in any other install.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { _PACOTE_NO_PREPARE_: isGitBuild, npm_config_global: isGlobal, npm_package_name: name } = process.env;

if (isGitBuild && isGlobal === 'true') {
  const installed = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), name);
  if (existsSync(installed) && lstatSync(installed).isSymbolicLink() && realpathSync(installed) === realpathSync('.')) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
}
