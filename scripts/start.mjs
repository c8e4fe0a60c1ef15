// `npm start`: opens Claude Code with the plugin loaded, or else shows what stoa can do without a model.
import { createRequire } from 'node:module';
import { installAndBuild, launcher, root } from './setup.mjs';

installAndBuild();
// Loaded only now that it is installed. It starts `claude.cmd` on Windows, which Node alone refuses.
/** @type {typeof import('cross-spawn').sync} */
const spawnSync = createRequire(import.meta.url)('cross-spawn').sync;

const RECENT_COMMITS = 20;
const cwd = process.env.INIT_CWD ?? process.cwd();
const args = process.argv.slice(2);
const client = process.env.STOA_CLAUDE || 'claude';

/**
 * @param {string} program
 * @param {string[]} words
 * @returns {boolean}
 */
function succeeds(program, words) {
  return spawnSync(program, words, { cwd, stdio: 'ignore' }).status === 0;
}

/**
 * @param {string[]} words
 * @returns {number}
 */
function stoa(...words) {
  console.log(`\n$ stoa ${words.join(' ')}\n`);
  return spawnSync(process.execPath, [launcher, ...words], { cwd, stdio: 'inherit' }).status ?? 1;
}

/** @returns {number} Shows what this folder's past sessions delivered, if it has any. */
function showSessions() {
  const { stdout } = spawnSync(process.execPath, [launcher, 'sessions', '--json'], { cwd, maxBuffer: 1 << 30 });
  return stdout.length > 0 && JSON.parse(stdout.toString()).sessions.length > 0 ? stoa('sessions') : 0;
}

/**
 * @param {string} why
 * @returns {number}
 */
function tour(why) {
  console.log(`${why} This is what stoa does without a model, on ${cwd}.`);
  /** @type {(revision: string) => boolean} */
  const exists = (revision) => succeeds('git', ['rev-parse', '--verify', '--quiet', revision]);
  const codes = [showSessions(), stoa('doctor')];
  const start = `HEAD~${RECENT_COMMITS}`;
  if (exists('HEAD')) codes.push(stoa('arc', '--range', exists(start) ? `${start}..HEAD` : 'HEAD'));
  else console.log('\nThis folder has no git history, so there is no arc to audit.');
  return Math.max(...codes, stoa('audit', 'survey'));
}

if (!succeeds(client, ['--version'])) {
  const code = tour(`Claude Code is not installed${args.length > 0 ? ', so your arguments were not run' : ''}.`);
  process.exitCode = args.length > 0 ? 1 : code;
} else if (args.length === 0 && !(process.stdin.isTTY && process.stdout.isTTY)) {
  process.exitCode = tour('There is no terminal to open Claude Code in.');
} else {
  if (args.length === 0) showSessions();
  // Ctrl-C is the client's to handle.
  process.on('SIGINT', () => {});
  process.exitCode = spawnSync(client, ['--plugin-dir', root, ...args], { cwd, stdio: 'inherit' }).status ?? 1;
}
