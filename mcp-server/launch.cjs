#!/usr/bin/env node
// The one entry for the server, the hooks and the command line. Plain CommonJS, because the client
// runs no build step, and because hooks start in every session and an ES module starts slower.
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const dist = join(__dirname, '..', 'dist');
const mode = process.argv[2];
const isStatusLine = process.argv.slice(2).join(' ') === 'status --line';
// These start so often that they skip the check for a stale build.
const quick =
  (mode === 'hook' || isStatusLine) && join(dist, 'hooks', isStatusLine ? 'status-line-main.cjs' : 'main.cjs');

if (quick && existsSync(quick)) require(quick);
else require('./prepare.cjs').prepareAndRun(mode);
