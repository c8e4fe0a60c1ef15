// From a request to a locked run: a new one, or an existing one with one more subset.

import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { Refusal, UsageError } from '../../../platform/errors.ts';
import { refuseLinks } from '../../../platform/files.ts';
import { sha256 } from '../../../platform/hash.ts';
import { withLock } from '../../../platform/lock.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { openStore } from '../../../platform/store.ts';
import { plural } from '../../../platform/text.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { currentBranch } from '../../../workflow/tree.ts';
import { findSection, publisherOf } from '../../generators/find.ts';
import { announce } from '../../model/events.ts';
import { CONFIG_FILE, MAIN_RUN, runFile, showPath } from '../../model/paths.ts';
import type { Entry, FileDecision, ModeName, RoutePolicy, Run, RunConfig, Services, Subset } from '../../model/run.ts';
import { modelFor, readSettings } from '../../model/settings.ts';
import type { Scan } from '../scope/scan.ts';
import { isBranchTerm, isExplicit, type Matcher, scopeMatcher, termMatcher } from '../scope/terms.ts';
import { chooseBase, listRuns, rememberRun, rootOf } from '../store/locate.ts';
import { retire } from '../store/retired.ts';
import { withRunState } from '../store/run-state.ts';
import { writeDecision } from '../store/subset-files.ts';
import { applySurvey, OWN_FILES, type Relocked, survey } from './relock.ts';

export interface LockRequest {
  mode: ModeName;
  /** Normalised terms. */
  scope: string[];
  decision?: { query: string; rationale: string; files: FileDecision[] };
  routePolicy?: RoutePolicy;
  targetLanguage?: string;
  contract?: Record<string, unknown>;
  targetWords?: number;
  parentLease?: string;
  /** With no contract, translate into the project's site if the scope lies in one. */
  findSite?: boolean;
  lockedWith?: string;
}

export interface Locked extends Relocked {
  subsetId: string;
  warnings: string[];
}

const GUARDED_FOLDER = /(?:^|\/)(\.(?:claude|vscode|idea|husky))\//;

function slug(text: string, identity: unknown): string {
  const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? ['all'];
  return `${words.join('-').slice(0, 32).replace(/-$/, '')}-${sha256(JSON.stringify(identity)).slice(0, 6)}`;
}

/** A known scope with more exclusions narrows that subset. Any other scope is a new one. */
function subsetOf({ scope, decision }: LockRequest, { project, config }: Run): Subset {
  if (decision) return { id: slug(decision.query, decision.query), scope: [], query: decision.query };
  const branch = scope.some(isBranchTerm) ? currentBranch(project) : undefined;
  const narrowed = config.subsets.find(
    (known) =>
      known.query === undefined &&
      known.branch === branch &&
      known.scope.every((term) => scope.includes(term)) &&
      scope.every((term) => term.startsWith('!') || known.scope.includes(term)),
  );
  const words = scope.filter((term) => !term.startsWith('!')).map((term) => (isBranchTerm(term) ? branch : term));
  const isTaken = (id: string): boolean => config.subsets.some((known) => known.id === id);
  const id = slug(words.join(' '), [scope.toSorted(), branch]);
  return { id: narrowed?.id ?? (isTaken(id) ? `${id}-${config.subsets.length}` : id), scope, branch };
}

export async function runFor(request: LockRequest, { project }: ToolContext, services: Services): Promise<Run> {
  const { mode, targetLanguage, contract, routePolicy, targetWords, parentLease } = request;
  const scope = request.decision?.files.map(({ source_path }) => source_path) ?? request.scope;
  const findSite = request.findSite === true && mode === 'translate';
  const isInSite = contract
    ? Boolean(contract.site || contract.targetPattern)
    : findSite && findSection(project.root, scope, '') !== undefined;
  const base = await chooseBase(project, isInSite);
  const runs = listRuns(project);
  const alike = runs.filter(
    ({ config }) => config.mode === mode && config.targetLanguage?.toLowerCase() === targetLanguage?.toLowerCase(),
  );
  const frozen = async (): Promise<unknown> =>
    JSON.parse(
      JSON.stringify(
        (await (await services.loadMode(mode)).freeze({ project, base, targetLanguage, contract, scope, isInSite })) ??
          {},
      ),
    );
  const options = alike[0] && !contract && !findSite ? alike[0].config.options : await frozen();
  const same = alike.find(({ config }) => isDeepStrictEqual(config.options, options));
  const config: RunConfig = {
    version: 1,
    mode,
    routePolicy: routePolicy ?? same?.config.routePolicy ?? 'auto',
    targetLanguage: same?.config.targetLanguage ?? targetLanguage,
    options,
    subsets: same?.config.subsets ?? [],
    chunkBytes: same?.config.chunkBytes ?? readSettings(project.root).chunkKiB * 1024,
    targetWords: targetWords ?? same?.config.targetWords,
    parentLease: parentLease ?? same?.config.parentLease,
    lockedWith: request.lockedWith ?? same?.config.lockedWith,
  };
  if (same) return { ...same, config, services };
  const long = slug(`${mode} ${targetLanguage ?? ''}`, [mode, targetLanguage, options]);
  const short = long.replace(/-\w+$/, '');
  const id = runs.length === 0 ? MAIN_RUN : runs.some((run) => run.id === short) ? long : short;
  return { project, id, base, root: rootOf(base, id), config, services };
}

function refuseEmptyScope(subset: Subset, matches: Matcher, { excluded }: Scan, root: string): never {
  const leftOut = excluded.filter(({ source_path, reason }) => matches(source_path) && reason !== 'pipeline_output');
  const examples = leftOut.slice(0, 5).map(({ source_path, reason }) => `${showPath(source_path)} (${reason})`);
  const words = subset.scope.join(' ');
  const advice = subset.scope.every((term) => isExplicit(term, root))
    ? 'Globs are relative to the project: `src/**`, `**/*.py`, `language=rust`.'
    : `If these words describe code, rank candidates with proposeSubset (\`${stoaCommand('learn init --query')}\`) and lock the files that you choose.`;
  const cause = leftOut.length > 0 ? `All that it matches is left out: ${examples.join(', ')}.` : advice;
  throw new Refusal(`The scope "${subset.query ?? words}" matches no source file, so nothing was locked. ${cause}`);
}

function idleTerms({ scope }: Subset, { listing }: Scan): string[] {
  return scope
    .filter((term) => !isBranchTerm(term) && !term.startsWith('!'))
    .filter((term) => {
      const matches = termMatcher(term);
      return !listing.files.some(({ path }) => matches(path));
    })
    .map((term) => `"${term}" matches no file.`);
}

/** The client asks before any write below these folders, whatever a hook allows. */
function guardedTargets(entries: Entry[]): string[] {
  const guarded = entries.filter(
    ({ mark, targets }) => mark === '[ ]' && targets.some((target) => GUARDED_FOLDER.test(target)),
  );
  const folder = GUARDED_FOLDER.exec(guarded[0]?.targets.join('/') ?? '')?.[1];
  if (!folder) return [];
  return [
    `Claude Code asks before each write below a folder such as ${folder}, and denies it when unattended. That holds for ${plural(guarded.length, 'artifact')} here. To leave them out, lock the same scope again with '!**/${folder}/**' added.`,
  ];
}

function publishedRecords({ project, base }: Run): string[] {
  const site = publisherOf(project.root, base);
  if (!site) return [];
  return [
    `${site.generator} publishes ${base}, where stoa keeps its records, unless you exclude it: in ${site.config}, ${site.leaveOut(base)}.`,
  ];
}

export async function lockRun(request: LockRequest, context: ToolContext, services: Services): Promise<Locked> {
  const { project } = context;
  const { scope, decision, routePolicy } = request;
  if (scope.length > 0 === (decision !== undefined)) {
    throw new UsageError('Give either a scope, such as "src/**" or "." for everything, or a decided subset.');
  }
  if (request.targetWords !== undefined && request.mode !== 'understand')
    throw new UsageError(`A length in words is for notes. In ${request.mode}, the source decides the length.`);
  if (routePolicy === 'custom') modelFor(readSettings(project.root), 'custom');
  const mode = await services.loadMode(request.mode);
  const included = decision?.files.filter((file) => file.decision === 'include').map((file) => file.source_path) ?? [];
  // Two first locks at once must not both take the main root.
  return withLock(openStore(project, 'learn', '.locking'), async () => {
    const run = await runFor(request, context, services);
    const subset = subsetOf(request, run);
    const at = run.config.subsets.findIndex(({ id }) => id === subset.id);
    run.config.subsets = at < 0 ? [...run.config.subsets, subset] : run.config.subsets.with(at, subset);
    await announce(run, { type: 'starting', action: 'lock' });
    return withRunState(run, async (state) => {
      const decided = new Map(decision || at < 0 ? [[subset.id, included]] : []);
      const found = await survey(run, mode, state, context, decided);
      const [listed, inScope] = [found.scan.frozen.get(subset.id), scopeMatcher(subset.scope)];
      const matches: Matcher = (path) => (listed?.has(path) ?? true) && inScope(path);
      const paths = found.scan.listing.files.map(({ path }) => path);
      const locking = {
        run,
        before: state.set,
        entries: found.entries,
        paths,
        inScope: matches,
        isContractGiven: request.contract !== undefined,
      };
      const modeWarnings = (await mode.checkLock?.({ ...locking, signal: context.signal })) ?? [];
      if (!found.scan.sources.some(({ path }) => matches(path)))
        refuseEmptyScope(subset, matches, found.scan, project.root);
      const warnings = [
        ...idleTerms(subset, found.scan),
        ...guardedTargets(found.entries),
        ...modeWarnings,
        ...publishedRecords(run),
      ];
      if (!existsSync(runFile(run, CONFIG_FILE)) && state.set.entries.length === 0) {
        // Another tool's files of the same names are kept.
        for (const name of OWN_FILES) refuseLinks(runFile(run, name));
        for (const name of OWN_FILES) retire(run, `${run.root}/${name}`);
      }
      const relocked = await applySurvey(state, mode, found, context);
      if (decision) writeDecision(run, subset, decision.rationale, decision.files);
      rememberRun(run);
      if (request.contract) mode.onContract?.(run);
      const { added, edited, removed } = found.changes;
      if (edited.length > 0)
        warnings.push(`${plural(edited.length, 'artifact')} already on disk will go to the master unchanged.`);
      if (removed.length > 0)
        warnings.push(
          `${plural(removed.length, 'entry', 'entries')} left the scope; any artifacts are now in ${run.root}/.retired.`,
        );
      const { choices, estimate } = relocked;
      await announce(run, { type: 'locked', added, choices, estimate, subsetId: subset.id, decision });
      return { ...relocked, subsetId: subset.id, warnings };
    });
  });
}
