#!/usr/bin/env node
// Runs the bundled program with the code that V8 compiled for it during the build, which saves a sixth of a report.
// V8 sets that code aside, and compiles as usual, if it comes from another version of Node.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

const folder = join(import.meta.dirname, 'cli');
const filename = join(folder, 'program.cjs');

export const cachePath = join(folder, 'program.cache');
export const script = new Script(`(function (require, exports, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: existsSync(cachePath) ? readFileSync(cachePath) : undefined,
});

script.runInThisContext()(createRequire(filename), {}, folder);
