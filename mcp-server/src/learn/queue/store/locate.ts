import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import { listFolder, readJson, readText, writeAtomic, writeJson } from '../../../platform/files.ts';
import { splitNul, tryGit } from '../../../platform/git.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import type { Project } from '../../../platform/project.ts';
import { checked } from '../../../platform/schema.ts';
import { publisherOf } from '../../generators/find.ts';
import { CONFIG_FILE, MAIN_RUN, MANIFEST_FILE, runFile, runtimeRoot } from '../../model/paths.ts';
import type { StoredRun } from '../../model/run.ts';
import { MAX_CLAIM_BYTES, MODE_NAMES, ROUTE_POLICIES, type Run } from '../../model/run.ts';

/** Site generators pass over a folder whose name starts with a dot. */
const UNPUBLISHED_BASE = '.stoa/learn';
const SLUG = /^[\w][\w.-]*$/;

const configSchema = z.object({
  version: z.literal(1, 'this stoa reads version 1; update stoa'),
  mode: z.enum(MODE_NAMES),
  routePolicy: z.enum(ROUTE_POLICIES),
  targetLanguage: z.string().optional(),
  options: z.unknown(),
  subsets: z.array(
    z.object({
      id: z.string().regex(SLUG),
      scope: z.array(z.string()),
      query: z.string().optional(),
      branch: z.string().optional(),
    }),
  ),
  chunkBytes: z.int().min(1024).max(MAX_CLAIM_BYTES),
  targetWords: z.int().positive().optional(),
  parentLease: z.string().optional(),
  lockedWith: z.string().optional(),
});

function spellings(folder: string, name: string): string[] {
  return listFolder(folder).filter((each) => each.toLowerCase() === name);
}

/** The folder of an existing manifest, whatever its letter case. */
function existingBase({ root }: Project): string | undefined {
  const inDocs = spellings(root, 'docs').flatMap((docs) =>
    spellings(join(root, docs), 'learn').map((learn) => `${docs}/${learn}`),
  );
  return [UNPUBLISHED_BASE, ...inDocs].find((base) =>
    [CONFIG_FILE, MANIFEST_FILE, 'runs'].some((name) => existsSync(join(root, base, name))),
  );
}

/** `Docs/learn`, spelled so that the repository checks out on systems that ignore letter case. A first run that writes into a site keeps its record out of that site. */
export async function chooseBase(project: Project, isInSite = false): Promise<string> {
  const existing = existingBase(project);
  if (existing) return existing;
  const tracked = project.gitDir ? await tryGit(project.root, ['ls-files', '-z', '--', ':(icase)docs/']) : null;
  const paths = tracked === null ? spellings(project.root, 'docs').map((docs) => `${docs}/`) : splitNul(tracked);
  const learn = paths.find((path) => /^docs\/learn\//i.test(path));
  const base = learn?.slice(0, 'docs/learn'.length) ?? `${paths[0]?.slice(0, 'docs'.length) ?? 'Docs'}/learn`;
  const chosen = isInSite && publisherOf(project.root, base) ? UNPUBLISHED_BASE : base;
  resolveInside(project.root, chosen);
  return chosen;
}

export function rootOf(base: string, id: string): string {
  return id === MAIN_RUN ? base : `${base}/runs/${id}`;
}

function readRun(project: Project, base: string, id: string): StoredRun | undefined {
  const root = rootOf(base, id);
  const config = readJson(join(project.root, root, CONFIG_FILE));
  if (config === undefined) return undefined;
  resolveInside(project.root, root);
  return { project, id, base, root, config: checked(configSchema, config, `${root}/${CONFIG_FILE}`) };
}

export function listRuns(project: Project): StoredRun[] {
  const base = existingBase(project);
  if (!base) return [];
  const others = listFolder(join(project.root, base, 'runs')).filter((id) => SLUG.test(id) && id !== MAIN_RUN);
  return [MAIN_RUN, ...others].flatMap((id) => readRun(project, base, id) ?? []);
}

export function otherRuns({ project, id, services }: Run): Run[] {
  return listRuns(project).flatMap((other) => (other.id === id ? [] : { ...other, services }));
}

/** The runs that were locked together with this one, and itself, in the order of their languages. */
export function groupOf(run: StoredRun): StoredRun[] {
  const { lockedWith } = run.config;
  if (!lockedWith) return [run];
  const turnOf = ({ config }: StoredRun): number =>
    lockedWith
      .toLowerCase()
      .split(',')
      .indexOf(config.targetLanguage?.toLowerCase() ?? '');
  return listRuns(run.project)
    .filter(({ config }) => config.lockedWith === lockedWith)
    .sort((a, b) => turnOf(a) - turnOf(b));
}

export function findStoredRun(project: Project, name?: string): StoredRun {
  const runs = listRuns(project);
  const [first] = runs;
  if (!first) {
    throw new Refusal(
      `No manifest is locked in this project. Lock one with \`${stoaCommand('learn init <scope>')}\`, or with lockManifest.`,
    );
  }
  if (name === undefined) {
    const last = runs.length > 1 ? readText(join(runtimeRoot(project), '.last')) : null;
    return runs.find(({ id }) => id === last) ?? first;
  }
  const run = runs.find(({ id, root }) => id === name || root === name.replace(/\/$/, ''));
  if (run) return run;
  throw new Refusal(`There is no run "${name}". The runs are: ${runs.map(({ id }) => id).join(', ')}.`);
}

export function saveConfig(run: Run): void {
  const path = runFile(run, CONFIG_FILE);
  if (readText(path) !== `${JSON.stringify(run.config, null, 2)}\n`) writeJson(path, run.config);
}

export function rememberRun({ project, id }: Run): void {
  writeAtomic(join(runtimeRoot(project), '.last'), id, { durable: false });
}

/** The run as its file now stands: another process may have extended it. */
export function rereadRun(run: Run): Run {
  return { ...run, ...readRun(run.project, run.base, run.id) };
}
