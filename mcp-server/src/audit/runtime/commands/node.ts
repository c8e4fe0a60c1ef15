import { posix } from 'node:path';
import { isTestCode } from '../../../code/index.ts';
import { asRecord } from '../../../platform/collections.ts';
import { findProgram } from '../../../platform/environment.ts';
import { shellWord } from '../../../platform/shell-quote.ts';
import {
  type Finder,
  kindOfCommand,
  type ProjectCommands,
  readManifest,
  type StartCommand,
  type Table,
} from './command.ts';
import { filesBelow, filesNamed, type Sources } from './sources.ts';

const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const SERVER_PACKAGES = ['express', 'fastify', 'koa', 'hono', '@hapi/hapi', '@nestjs/core', '@apollo/server'];
const START_SCRIPT = /^(dev|start|serve|server|((dev|start):)?(server|api|backend|client|web|frontend))$/;
const ONLY_COMPILES = /^(tsc|tsup|rollup|esbuild|tsdown|unbuild|vitest|jest)\b[^&|;]*$/;
const SCRIPT_PATH = /[\w./-]*\/[\w.-]+|[\w.-]+\.[cm]?js\b/g;
const RELATIVE_PATH = /["'`](\.\.?\/[\w./-]+)["'`]/g;
const BUILD_OUTPUT = /^(dist|build|out|lib)(\/|$)/;

interface Package {
  source: string;
  cwd: string;
  manifest: Table;
  scripts: Table;
  manager: string;
}

function managerOf(sources: Sources, cwd: string, manifest: Table): string {
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(String(manifest.packageManager))?.[1];
  const locked = Object.entries(LOCKFILES).find(([file]) => [posix.join(cwd, file), file].some(sources.exists));
  return declared ?? locked?.[1] ?? 'npm';
}

function binsOf({ bin }: Table): string[] {
  return typeof bin === 'string' ? [bin] : Object.values(asRecord(bin)).map(String);
}

function buildOf({ scripts, manager }: Package): { build?: string } {
  const name = ['build', 'compile', 'bundle'].find((each) => scripts[each]);
  // Any package manager can run a script, and the project's own may not be installed here.
  return name ? { build: `${findProgram(manager) ? manager : 'npm'} run ${name}` } : {};
}

/** `text` is an entry point's path or a script. A launcher such as bin/tool.js often only imports the build output. */
function buildFor(sources: Sources, item: Package, text: string): Pick<StartCommand, 'build' | 'rebuild'> {
  const { build } = buildOf(item);
  const inPackage = (path: string): string => posix.join(item.cwd, path);
  const reached = (text.match(SCRIPT_PATH) ?? []).flatMap((path) => {
    const imports = [...sources.read(inPackage(path)).matchAll(RELATIVE_PATH)];
    return [posix.normalize(path), ...imports.map(([, target = '']) => posix.join(posix.dirname(path), target))];
  });
  const isSource = (folder: string): boolean => sources.files.some((file) => file.startsWith(`${inPackage(folder)}/`));
  const built = reached.find((path) => BUILD_OUTPUT.test(path) && !isSource(path.split('/')[0] ?? ''));
  if (!build || !built) return {};
  const output = built.split('/')[0] ?? '';
  return { rebuild: { command: build, output }, ...(sources.exists(inPackage(output)) ? {} : { build }) };
}

function scriptStarts(sources: Sources, item: Package): StartCommand[] {
  const { source, cwd, manifest, scripts, manager } = item;
  const serves = SERVER_PACKAGES.some((name) => name in asRecord(manifest.dependencies));
  const rank = (name: string): number => ['start', 'dev'].indexOf(name);
  return Object.keys(scripts)
    .filter((name) => START_SCRIPT.test(name) && !ONLY_COMPILES.test(String(scripts[name])))
    .sort((a, b) => rank(b) - rank(a))
    .map((name) => {
      const script = String(scripts[name]);
      const runsOwnBin = binsOf(manifest).some((bin) => script.includes(posix.normalize(bin)));
      const kind = runsOwnBin ? 'program' : kindOfCommand(script);
      const needsBuild = !scripts[`pre${name}`] && /\b(dist|build)\/|\bnext start\b/.test(script);
      return {
        command: `${manager} run ${name}`,
        cwd,
        source,
        kind: kind === 'program' && serves ? 'server' : kind,
        ...buildFor(sources, item, script),
        ...(needsBuild ? buildOf(item) : {}),
      };
    });
}

function firstPath(target: unknown): string | undefined {
  if (typeof target === 'string') return /\.d\.[cm]?ts$|\*/.test(target) ? undefined : target;
  return target instanceof Object ? Object.values(target).map(firstPath).find(Boolean) : undefined;
}

function declaredStarts(sources: Sources, item: Package): StartCommand[] {
  const { source, cwd, manifest, scripts } = item;
  const has = (path: string): boolean => sources.exists(posix.join(cwd, path));
  const building = (path: string): Pick<StartCommand, 'build' | 'rebuild'> => ({
    ...buildFor(sources, item, `./${path}`),
    ...(has(path) ? {} : buildOf(item)),
  });
  const starts = binsOf(manifest).map((bin): StartCommand => {
    const path = posix.normalize(bin);
    const isShellScript = /^#!.*\b(ba|z)?sh\b/.test(sources.read(posix.join(cwd, path)));
    const command = isShellScript ? shellWord(`./${path}`) : `node ${shellWord(path)}`;
    return { command, cwd, source, kind: 'cli', ...building(path) };
  });
  if (!scripts.start && has('server.js')) starts.push({ command: 'node server.js', cwd, source, kind: 'server' });
  const entry = firstPath(manifest.exports) ?? firstPath(manifest.main) ?? (has('index.js') ? 'index.js' : undefined);
  const { name } = manifest;
  if (entry && typeof name === 'string' && /^(@\w[\w.-]*\/)?\w[\w.-]*$/.test(name)) {
    const library = { language: 'javascript', name } as const;
    starts.push({ command: `import ${name}`, cwd, source, kind: 'library', library, ...building(entry) });
  }
  return starts;
}

function addTests(sources: Sources, { source, cwd, scripts, manager }: Package, found: ProjectCommands): void {
  const script = ['test', 'test:unit', 'tests'].find(
    (name) => scripts[name] && !String(scripts[name]).includes('no test specified'),
  );
  if (script) {
    found.test.push({ command: `${manager} run ${script}`, cwd, source });
    return;
  }
  const usesNodeRunner = (file: string): boolean => sources.read(posix.join(cwd, file)).includes('node:test');
  const tests = filesBelow(sources, cwd).filter((file) => /\.[cm]?js$/.test(file) && isTestCode(file));
  if (tests.slice(0, 20).some(usesNodeRunner)) found.test.push({ command: 'node --test', cwd, source });
}

export const findNodeCommands: Finder = (sources, found) => {
  for (const source of filesNamed(sources, /^package\.json$/)) {
    const cwd = posix.dirname(source);
    const manifest = readManifest(sources, source, JSON.parse, found.problems);
    const manager = managerOf(sources, cwd, manifest);
    const item = { source, cwd, manifest, manager, scripts: asRecord(manifest.scripts) };
    found.start.push(...scriptStarts(sources, item), ...declaredStarts(sources, item));
    addTests(sources, item, found);
    const needsPackages = Object.keys({
      ...asRecord(manifest.dependencies),
      ...asRecord(manifest.devDependencies),
    }).length;
    if (needsPackages && !sources.exists(posix.join(cwd, 'node_modules'))) {
      const locked = manager === 'npm' && sources.exists(posix.join(cwd, 'package-lock.json'));
      found.install.push({ command: locked ? 'npm ci' : `${manager} install`, cwd, source });
    }
  }
};

/** A page with no build step. */
export const findStaticPages: Finder = (sources, found) => {
  for (const source of filesNamed(sources, /^index\.html?$/i)) {
    const cwd = posix.dirname(source);
    const needsTooling = /\.(tsx?|jsx|vue)["']|%PUBLIC_URL%|\{%|<%/.test(sources.read(source));
    if (!needsTooling) found.start.push({ command: `serve ${source}`, cwd, source, kind: 'static' });
  }
};
