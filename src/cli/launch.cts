#!/usr/bin/env node
// Runs the bundled program with the code that V8 compiled for it during the build, which saves a sixth of a report.
// V8 sets that code aside, and compiles as usual, if it comes from another version of Node.
// This file is CommonJS, which spares Node starting its loader of ES modules.
const { existsSync, readFileSync } = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');
const { setFlagsFromString } = process.getBuiltinModule('node:v8');
const { Script } = process.getBuiltinModule('node:vm');

// Otherwise V8 compiles each regular expression twice: for its interpreter, and as machine code on its second use.
setFlagsFromString('--no-regexp-tier-up');
// Optimized code comes several times sooner without inlining, and most commands end within a second.
setFlagsFromString('--no-turbo-inlining');

const folder = path.join(__dirname, 'cli');
const filename = path.join(folder, 'program.cjs');

const cachePath = path.join(folder, 'program.cache');
const script = new Script(`(function (require, exports, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: existsSync(cachePath) ? readFileSync(cachePath) : undefined,
});

module.exports = { script, cachePath };
script.runInThisContext()(require, {}, folder);
