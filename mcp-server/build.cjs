const {
  existsSync,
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
const CLI_SOURCE = join(SERVER_SOURCE, 'cli');
const HOOK_SOURCE = join(root, 'hooks', 'src');
// These find native code, WebAssembly or scripts beside themselves, so they load from node_modules.
const EXTERNAL = ['better-sqlite3', 'better-sqlite3-13', 'playwright-core', 'web-tree-sitter'];
// Start-up is much of what these commands take, so each gets a bundle of its own for compiled.cjs to run.
const QUICK_GROUPS = ['arc', 'audit'];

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
  return `${files.length} ${Math.max(...files.map((file) => statSync(file).mtimeMs))}`;
}

/** @returns {boolean} */
function isBuilt() {
  const stamp = join(dist, 'stamp');
  // The npm package ships built, without its source.
  return existsSync(stamp) && (!existsSync(SERVER_SOURCE) || readFileSync(stamp, 'utf8') === sourceStamp());
}

/**
 * @param {string} outdir
 * @returns {Promise<unknown>}
 */
function bundle(outdir) {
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
    logLevel: 'silent',
  };
  /** @type {import('esbuild').BuildOptions} */
  const commonJs = {
    ...shared,
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.url': 'stoaModule.url' },
    banner: {
      js: "'use strict'; const stoaModule = { get url() { return require('node:url').pathToFileURL(__filename).href; } };",
    },
  };
  /** @type {(file: string) => { in: string, out: string }} */
  const byName = (file) => ({ in: file, out: basename(file, '.ts') });
  const workers = filesUnder(SERVER_SOURCE).filter((file) => file.endsWith('.worker.ts'));
  const events = filesUnder(join(HOOK_SOURCE, 'handlers'));
  const groups = readFileSync(join(CLI_SOURCE, 'program.ts'), 'utf8').match(/(?<=import\('\.\/)[\w-]+/g) ?? [];
  return Promise.all([
    esbuild.build({
      ...shared,
      entryPoints: [
        { in: join(SERVER_SOURCE, 'mcp', 'server.ts'), out: 'server' },
        { in: join(CLI_SOURCE, 'main.ts'), out: 'cli' },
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
    ...QUICK_GROUPS.map((name) =>
      esbuild.build({
        ...commonJs,
        entryPoints: [{ in: join(CLI_SOURCE, 'main.ts'), out: name }],
        outdir: join(outdir, 'cli'),
        external: [...EXTERNAL, ...groups.flatMap((group) => (group === name ? [] : join(CLI_SOURCE, `${group}.ts`)))],
        // A script that compiled.cjs runs has `require`, and no `import()`.
        supported: { 'dynamic-import': false },
      }),
    ),
    esbuild.build({
      ...commonJs,
      entryPoints: [join(HOOK_SOURCE, 'main.ts'), ...events].map(byName),
      outdir: join(outdir, 'hooks'),
    }),
  ]);
}

/** @returns {Promise<void>} Builds beside `dist` and swaps it in, so that nobody loads half a build. */
async function build() {
  const stamp = sourceStamp();
  const staging = mkdtempSync(join(root, '.build-'));
  try {
    await bundle(join(staging, 'new'));
    writeFileSync(join(staging, 'new', 'stamp'), stamp);
    if (existsSync(dist)) renameSync(dist, join(staging, 'old'));
    renameSync(join(staging, 'new'), dist);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

module.exports = { build, isBuilt, QUICK_GROUPS };
