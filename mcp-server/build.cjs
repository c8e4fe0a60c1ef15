const {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} = require('node:fs');
const { basename, join, sep } = require('node:path');

const root = join(__dirname, '..');
const dist = join(root, 'dist');
const SERVER_SOURCE = join(root, 'mcp-server', 'src');
const HOOK_SOURCE = join(root, 'hooks', 'src');
// These find native code, WebAssembly or scripts beside themselves, so they load from node_modules.
// beautiful-mermaid is only large, and would slow the first build.
const EXTERNAL = ['beautiful-mermaid', 'better-sqlite3', 'better-sqlite3-13', 'playwright-core', 'web-tree-sitter'];
const IN_USE = 'in-use-';

/**
 * @param {string} folder
 * @returns {string[]}
 */
function filesUnder(folder) {
  // Every start lists the source, and `join` would double the time of that.
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(folder + sep + entry.name) : folder + sep + entry.name,
  );
}

/** @returns {string} Changes whenever the source does, as after a `git pull`. */
function sourceStamp() {
  const files = [...filesUnder(SERVER_SOURCE), ...filesUnder(HOOK_SOURCE), join(root, 'package.json'), __filename];
  return `build-${files.length}-${Math.max(...files.map((file) => statSync(file).mtimeMs))}`;
}

/** @returns {string | undefined} The folder of the build that matches the source, if there is one. */
function currentBuild() {
  const path = join(dist, 'stamp');
  const stamp = existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  // The npm package ships built, without its source.
  return stamp && (!existsSync(SERVER_SOURCE) || stamp === sourceStamp()) ? join(dist, stamp) : undefined;
}

/**
 * @param {string} outdir
 * @param {string} stamp
 * @returns {Promise<unknown>}
 */
async function bundle(outdir, stamp) {
  const esbuild = require('esbuild');
  /** @type {import('esbuild').BuildOptions} */
  const shared = {
    absWorkingDir: root,
    bundle: true,
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    external: EXTERNAL,
    // Makes string-width's large patterns compile when it is loaded, and not whenever a bundle is parsed.
    supported: { 'regexp-set-notation': false },
    define: { STOA_BUILD: JSON.stringify(stamp) },
    logLevel: 'silent',
  };
  /** @type {import('esbuild').BuildOptions} */
  const commonJs = {
    ...shared,
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { ...shared.define, 'import.meta.url': 'stoaModule.url' },
    banner: {
      js: "'use strict'; const stoaModule = { get url() { return require('node:url').pathToFileURL(__filename).href; } };",
    },
  };
  /** @type {(file: string) => { in: string, out: string }} */
  const byName = (file) => ({ in: file, out: basename(file, '.ts') });
  const workers = filesUnder(SERVER_SOURCE).filter((file) => file.endsWith('.worker.ts'));
  const events = filesUnder(join(HOOK_SOURCE, 'handlers'));
  const builds = [
    esbuild.build({
      ...shared,
      entryPoints: [
        { in: join(SERVER_SOURCE, 'mcp', 'server.ts'), out: 'server' },
        { in: join(SERVER_SOURCE, 'cli', 'main.ts'), out: 'cli' },
      ],
      outdir,
      format: 'esm',
      splitting: true,
      outExtension: { '.js': '.mjs' },
      banner: {
        js: "import { createRequire as stoaRequire } from 'node:module'; const require = stoaRequire(import.meta.url);",
      },
    }),
    esbuild.build({ ...commonJs, entryPoints: workers.map(byName), outdir }),
    esbuild.build({
      ...commonJs,
      entryPoints: [join(HOOK_SOURCE, 'main.ts'), ...events, join(SERVER_SOURCE, 'cli', 'status-line-main.ts')].map(
        byName,
      ),
      outdir: join(outdir, 'hooks'),
    }),
  ];
  // When one fails, the others must end before their folder is removed.
  await Promise.allSettled(builds);
  return Promise.all(builds);
}

/**
 * @param {number} pid
 * @returns {boolean}
 */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'EPERM';
  }
}

/**
 * Keeps a build from being deleted while this process runs, since it loads its modules only as it needs them.
 * @param {string} folder
 * @returns {void}
 */
function markInUse(folder) {
  const mark = join(folder, `${IN_USE}${process.pid}`);
  try {
    writeFileSync(mark, '');
    process.on('exit', () => rmSync(mark, { force: true }));
  } catch {
    // An installation that cannot be written to is never built again.
  }
}

/**
 * @param {string} current
 * @returns {void}
 */
function deleteUnusedBuilds(current) {
  for (const name of readdirSync(dist).filter((each) => each.startsWith('build-') && each !== current)) {
    const marks = readdirSync(join(dist, name)).filter((each) => each.startsWith(IN_USE));
    if (!marks.some((mark) => isRunning(Number(mark.slice(IN_USE.length)))))
      rmSync(join(dist, name), { recursive: true, force: true });
  }
}

/** @returns {Promise<string>} Builds into a folder of its own, so that an update leaves a running server whole. */
async function build() {
  const stamp = sourceStamp();
  const staging = mkdtempSync(join(root, '.build-'));
  try {
    await bundle(join(staging, stamp), stamp);
    mkdirSync(join(dist, 'hooks'), { recursive: true });
    // Hooks have one fixed place, so that they start without a look-up. Their entry, main.cjs, moves last.
    const hooks = readdirSync(join(staging, stamp, 'hooks')).filter((name) => name !== 'main.cjs');
    for (const name of [...hooks, 'main.cjs'])
      renameSync(join(staging, stamp, 'hooks', name), join(dist, 'hooks', name));
    if (!existsSync(join(dist, stamp))) renameSync(join(staging, stamp), join(dist, stamp));
    writeFileSync(join(staging, 'stamp'), stamp);
    renameSync(join(staging, 'stamp'), join(dist, 'stamp'));
    deleteUnusedBuilds(stamp);
    return join(dist, stamp);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

module.exports = { build, currentBuild, markInUse };
