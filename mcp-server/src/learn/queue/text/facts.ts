// One file's parsed facts, kept between its claim, its submission and its review.
import { posix } from 'node:path';
import type { FileFacts, Import } from '../../../code/types.ts';
import type { Manifest } from '../../model/mode.ts';
import { nameOf, parentOf } from '../../model/paths.ts';
import { type Entry, isFolder, type Source } from '../../model/run.ts';

const FACTS_KEPT = 256;
const kept = new Map<string, FileFacts | null>();

/** Null for a language that is not parsed, and for a file that the parser gave up on. */
export async function factsOf({ path, hash }: Pick<Source, 'path' | 'hash'>, text: string): Promise<FileFacts | null> {
  const key = `${hash} ${path}`;
  const known = kept.get(key);
  if (known !== undefined) return known;
  const { parseSource, Unparsable } = await import('../../../code/index.ts');
  const facts = await parseSource(path, text).catch((error: unknown) => {
    if (error instanceof Unparsable) return null;
    throw error;
  });
  const [oldest] = kept.keys();
  if (oldest && kept.size >= FACTS_KEPT) kept.delete(oldest);
  kept.set(key, facts);
  return facts;
}

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/;
const MAX_NAMESAKES = 200;
const moduleIndexes = new WeakMap<Manifest, Map<string, { module: string; entry: Entry }[]>>();

function familyOf(path: string): string {
  return SCRIPT.test(path) ? '.js' : posix.extname(path);
}

/** `a/b.py` and `a/b/__init__.py` are both `a/b`. A Go file stands for its package. */
function moduleOf(path: string): string {
  if (path.endsWith('.go')) return posix.dirname(path);
  return path.replace(/(\.d)?\.\w+$/, '').replace(/(^|\/)(index|__init__|mod)$/, '');
}

function modulesNamed(manifest: Manifest, key: string): { module: string; entry: Entry }[] {
  let index = moduleIndexes.get(manifest);
  if (!index) {
    index = new Map();
    for (const entry of manifest.entries) {
      if (isFolder(entry) || entry.path.endsWith('_test.go')) continue;
      const module = moduleOf(entry.path);
      const name = nameOf(module) + familyOf(entry.path);
      const namesakes = index.get(name) ?? [];
      if (namesakes.length < MAX_NAMESAKES) index.set(name, [...namesakes, { module, entry }]);
    }
    moduleIndexes.set(manifest, index);
  }
  return index.get(key) ?? [];
}

/** The module paths that an import may mean, likeliest first. One that starts with `/` is exact, others are endings. */
function readings(from: string, { specifier, names, kind }: Import): string[] {
  const here = (path: string): string => posix.join('/', parentOf(from) ?? '', path);
  if (SCRIPT.test(from)) {
    const module = specifier.replace(SCRIPT, '').replace(/\/(index)?$/, '');
    if (specifier.startsWith('.')) return [here(module)];
    return /^[@~#$]\w*\//.test(module) ? [module.replace(/^[^/]*\//, '')] : module.includes('/') ? [module] : [];
  }
  if (from.endsWith('.go')) {
    const steps = specifier.split('/');
    return steps[0]?.includes('.') ? steps.map((_, at) => `/${steps.slice(at + 1).join('/') || '.'}`) : [];
  }
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const steps = specifier.split(/::|\./).filter((step) => step && !/^(crate|self|super|\*)$/.test(step));
  const modules = [...names.map((name) => [...steps, name]), steps, steps.slice(0, -1)].map((each) => each.join('/'));
  if (dots > 0) return modules.slice(0, -1).map((module) => here('../'.repeat(dots - 1) + module).replace(/\/$/, ''));
  if (kind === 'module') return [here(specifier), `/${moduleOf(from)}/${specifier}`];
  return modules.filter(Boolean);
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/**
 * The entries that a file imports, matched by name within the manifest. It reads no other file, and may miss:
 * it only orders work and suggests context.
 */
export function importedEntries(manifest: Manifest, from: Entry, imports: Import[]): Entry[] {
  const family = familyOf(from.path);
  const resolve = (reading: string): Entry[] => {
    const exact =
      reading.startsWith('/') && family !== '.go'
        ? manifest.byPath(reading.slice(1) + posix.extname(from.path))
        : undefined;
    if (exact) return [exact];
    const found = modulesNamed(manifest, nameOf(reading) + family)
      .filter(({ module }) =>
        reading.startsWith('/') ? `/${module}` === reading : `/${module}`.endsWith(`/${reading}`),
      )
      .map(({ entry }) => entry)
      .sort((a, b) => sharedStart(b.path, from.path) - sharedStart(a.path, from.path));
    return family === '.go' ? found : found.slice(0, 1);
  };
  const found = imports.flatMap(
    (each) =>
      readings(from.path, each)
        .map(resolve)
        .find((entries) => entries.length > 0) ?? [],
  );
  return [...new Set(found)].filter((entry) => entry !== from);
}
