// Gets stoa ready to run, or explains why it cannot.
const { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { build, currentBuild, markInUse } = require('./build.cjs');

const root = join(__dirname, '..');
const LOCK = join(root, '.build-lock');
const LOCK_LIMIT_MS = 5 * 60_000;
const HOOK_PATIENCE_MS = 20_000;
const REPAIR = `Run "npm ci --ignore-scripts" and "npm run build" in ${root}, then restart Claude Code.`;

/** @returns {boolean} Whether npm has ever finished an install here. It writes this file last. */
function wasInstalled() {
  return existsSync(join(root, 'node_modules', '.package-lock.json'));
}

/** @returns {boolean} False as well after an update that needs a further package. */
function hasDependencies() {
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return wasInstalled() && Object.keys(dependencies).every((name) => existsSync(join(root, 'node_modules', name)));
}

/** @returns {void} */
function install() {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(ANTHROPIC|CLAUDE_CODE)_/.test(name)),
  );
  // `npm ci` would first delete the packages that a running server uses.
  const command = wasInstalled() ? 'npm install --no-save' : 'npm ci';
  const npm = require('node:child_process').spawnSync(`${command} --ignore-scripts --no-audit --no-fund`, {
    cwd: root,
    env,
    shell: true,
    encoding: 'utf8',
  });
  if (npm.status !== 0) throw new Error(`${command} failed: ${(npm.stderr || String(npm.error)).trim().slice(0, 400)}`);
}

/** @returns {boolean} */
function lockIsAbandoned() {
  const age = Date.now() - (statSync(LOCK, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  try {
    process.kill(Number(readFileSync(join(LOCK, 'pid'), 'utf8')), 0);
    return age > LOCK_LIMIT_MS;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH' || age > 5000;
  }
}

/**
 * The server and a hook start together, and only one of them should install or build.
 * @param {number} patienceMs
 * @returns {Promise<void>}
 */
async function takeLock(patienceMs) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; ) {
    try {
      mkdirSync(LOCK);
      return writeFileSync(join(LOCK, 'pid'), String(process.pid));
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    }
    if (lockIsAbandoned()) rmSync(LOCK, { recursive: true, force: true });
    else await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error('another process is still installing or building it');
}

/**
 * @param {string | undefined} mode
 * @returns {Promise<string>} The folder of the build to run.
 */
async function prepare(mode) {
  if (Number(process.versions.node.split('.')[0]) < 20)
    throw new Error(`it needs Node 20 or later, not ${process.version}`);
  const built = currentBuild();
  if (built) return built;
  if (mode === 'hook' && !hasDependencies()) {
    throw new Error(
      'its packages are not installed. Its server installs them at the start of a session, which can take a minute',
    );
  }
  await takeLock(mode === 'hook' ? HOOK_PATIENCE_MS : LOCK_LIMIT_MS);
  try {
    if (!hasDependencies()) install();
    return currentBuild() ?? (await build());
  } finally {
    rmSync(LOCK, { recursive: true, force: true });
  }
}

/**
 * @param {string | undefined} mode
 * @param {unknown} error
 * @returns {void}
 */
function explain(mode, error) {
  const cause = (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
  const message = `stoa is not ready: ${cause}. If this lasts: ${REPAIR}`;
  if (mode === 'server') require('./repair-server.cjs').serve(message);
  else if (mode !== 'hook') {
    process.stderr.write(`${message}\n`);
    process.exitCode = 1;
  } else if (process.argv[3] === 'SessionStart') {
    const hookSpecificOutput = { hookEventName: 'SessionStart', additionalContext: message };
    process.stdout.write(JSON.stringify({ systemMessage: message, hookSpecificOutput }));
  }
}

/**
 * @param {string | undefined} mode `server`, `hook`, `build`, or the first word of a command line.
 * @returns {Promise<void>}
 */
async function prepareAndRun(mode) {
  try {
    const built = await prepare(mode);
    if (mode === 'hook') require(join(root, 'dist', 'hooks', 'main.cjs'));
    else if (mode !== 'build') {
      markInUse(built);
      await import(pathToFileURL(join(built, mode === 'server' ? 'server.mjs' : 'cli.mjs')).href);
    }
  } catch (error) {
    explain(mode, error);
  }
}

module.exports = { prepareAndRun };
