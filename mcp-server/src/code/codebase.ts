import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DiskCache } from '../platform/cache.ts';
import { classifyPath } from './files/classify.ts';
import { extensionOf } from './files/language-names.ts';
import { listFiles } from './files/listing.ts';
import { testKindOf } from './files/tests.ts';
import { type Graph, linkProject } from './graph/links.ts';
import { languageOf } from './languages/index.ts';
import type { Analysis } from './languages/language.ts';
import { languageOfFile, ProjectView } from './languages/project-view.ts';
import type { Job } from './parse/batch.ts';
import type { Edge, FileOutline, Listing, ProjectFile, WorkOptions } from './types.ts';

/** A project, listed and parsed, with its imports resolved. */
export interface Codebase extends Listing {
  root: string;
  /** For each file in an analysed language, vendored ones and build output aside. */
  outlines: ReadonlyMap<string, FileOutline>;
  /** What each file certainly leads to inside the project, one edge for each target. */
  edges: ReadonlyMap<string, Edge[]>;
  /** `code.entryPoints` of `.stoa.json`. */
  listedEntryPoints: string[];
  /** For this folder's own use. */
  graph: Graph;
}

const MAX_DATA_BYTES = 256 * 1024;
const MAX_SCANNED_BYTES = 32 * 1024 * 1024;
const BUILD_OUTPUT = /(^|\/)(dist|build|target|htmlcov|lcov-report|\.next|\.nuxt|\.svelte-kit)\//;
// These list files in order to check, skip or own them, which is no use of them.
const ONLY_LISTS_FILES =
  /(^|\/)([^/]*(ignore|eslint|prettier|stylelint|biome|knip|codecov|labeler|golangci|pre-commit-config|sonar|cspell|[jt]sconfig|baseline)[^/]*|\.gitattributes|CODEOWNERS|pnpm-workspace\.yaml|\.coveragerc|\.flake8|\.?(mypy|ruff|pylintrc)[^/]*|MANIFEST\.in)$/;
// Instructions for coding agents are prose, though they lie among the settings.
const AGENT_RULES = /\.mdc$|(^|\/)\.(cursor|windsurf|cline)rules$/;
const TRANSLATIONS = /(^|\/)(langs?|_?locales?|i18n|l10n|intl|translations?)\//;

/** Whether a file that is not parsed may still use code, by naming it. */
export function mayNameCode({ path, role, language, bytes, secret }: ProjectFile): boolean {
  if (role === 'source') return true;
  if (role === 'docs') return language === 'MDX' || /(^|\/)readme\.(md|rst)$/i.test(path);
  if (secret || [ONLY_LISTS_FILES, AGENT_RULES, TRANSLATIONS].some((kind) => kind.test(path))) return false;
  if (role !== 'data') return role === 'infrastructure';
  return language === 'Jupyter Notebook' || (bytes <= MAX_DATA_BYTES && language !== 'CSV' && language !== 'SVG');
}

export interface LoadOptions extends WorkOptions {
  listing?: Listing;
  /** Reads only the imports and words of tests, which is all that reachability needs. Their outlines hold no symbols. */
  skimTests?: boolean;
}

type CachedJob = Job & { key: string; cache: DiskCache<Analysis> };

function isWanted(file: ProjectFile): boolean {
  if (!languageOfFile(file)) return mayNameCode(file);
  return file.role !== 'vendored' && !(file.role === 'generated' && BUILD_OUTPUT.test(file.path));
}

function jobsFor(root: string, { files, skipped }: Listing, { skimTests }: LoadOptions): CachedJob[] {
  // A cache drops what a run does not ask for, so each way of reading tests has its own.
  const cache = new DiskCache<Analysis>(root, 'syntax');
  const testCache = new DiskCache<Analysis>(root, skimTests ? 'skimmed-tests' : 'parsed-tests');
  const wanted = files.filter(isWanted).map((file): CachedJob => {
    const { path, bytes, hash, role } = file;
    const isTest = role === 'test' && languageOf(extensionOf(path))?.skim && testKindOf(path) === 'test';
    const method = isTest && skimTests ? 'skim' : 'parse';
    return { path, bytes, method, key: `${hash}.${extensionOf(path)}`, cache: isTest ? testCache : cache };
  });
  const unparsed = skipped.flatMap(({ path, reason }): CachedJob | [] => {
    if ((reason !== 'too_large' && reason !== 'minified') || classifyPath(path).role !== 'source') return [];
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (!stats || stats.size > MAX_SCANNED_BYTES) return [];
    return { path, bytes: stats.size, method: 'scan', key: `${path} ${stats.size} ${stats.ctimeMs}`, cache };
  });
  return [...wanted, ...unparsed];
}

async function loadAnalyses(root: string, listing: Listing, options: LoadOptions): Promise<Map<string, Analysis>> {
  const jobs = jobsFor(root, listing, options);
  const missing = jobs.flatMap(({ key, cache, path, bytes, method }) =>
    cache.get(key) ? [] : { path, bytes, method },
  );
  const fresh =
    missing.length > 0 && (await (await import('./parse/analyse-all.ts')).analyseAll(root, missing, options));
  const analyses = new Map<string, Analysis>();
  for (const { path, key, cache } of jobs) {
    const made = fresh ? fresh.get(path) : undefined;
    // A deadline may have passed only because the machine was busy.
    if (made && !made.unparsed) cache.set(key, made);
    const analysis = made ?? cache.get(key);
    if (analysis) analyses.set(path, analysis);
  }
  for (const cache of new Set(jobs.map((job) => job.cache))) cache.save();
  return analyses;
}

/** A `scripts/` folder holds build tools, unless the product loads them, as a web page does. */
function promoteLoadedScripts({ project, links }: Graph): void {
  const queue = [...links.keys()].filter((path) => project.isSource(path));
  for (const from of queue) {
    const isPage = project.files.get(from)?.language === 'HTML';
    for (const { to, guess, kind } of links.get(from) ?? []) {
      const file = project.files.get(to);
      if (guess || (kind === 'path' && !isPage) || file?.role !== 'infrastructure' || !/^scripts?\//.test(to)) continue;
      file.role = 'source';
      queue.push(to);
    }
  }
}

function certainEdges({ links }: Graph): Map<string, Edge[]> {
  const edges = new Map<string, Edge[]>();
  for (const [from, found] of links) {
    const byTarget = new Map<string, Edge>();
    for (const { to, line, kind, guess } of found) {
      const known = byTarget.get(to);
      if (!guess && (!known || (kind === 'static' && known.kind !== kind))) byTarget.set(to, { to, line, kind });
    }
    edges.set(from, [...byTarget.values()]);
  }
  return edges;
}

/** Most projects have no settings, and need not wait for the validator to load. */
async function readListedEntryPoints(root: string): Promise<string[]> {
  if (!existsSync(join(root, '.stoa.json'))) return [];
  return (await import('./settings.ts')).readCodeSettings(root).entryPoints;
}

/** Lists, parses (in worker threads, cached by content) and links a project. Pass `listing` if you have it. */
export async function loadCodebase(root: string, options: LoadOptions = {}): Promise<Codebase> {
  const listing = options.listing ?? (await listFiles(root, options));
  const analyses = await loadAnalyses(root, listing, options);
  const files = listing.files.map((file) => ({ ...file }));
  const symlinks = listing.skipped.flatMap(({ path, reason }) => (reason === 'symlink' ? path : []));
  const graph = await linkProject(new ProjectView(root, files, analyses, symlinks));
  promoteLoadedScripts(graph);
  const outlines = new Map([...analyses].filter(([path]) => graph.project.languageOf(path)));
  let edges: Map<string, Edge[]> | undefined;
  return {
    root,
    files,
    skipped: listing.skipped,
    outlines,
    listedEntryPoints: await readListedEntryPoints(root),
    graph,
    get edges() {
      edges ??= certainEdges(graph);
      return edges;
    },
  };
}
