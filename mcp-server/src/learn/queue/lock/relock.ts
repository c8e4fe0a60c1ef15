// A first lock, an extension and a refresh are one operation: make the record equal to the scope.

import { existsSync } from 'node:fs';
import { readText, refuseLinks, writeAtomic } from '../../../platform/files.ts';
import { formatTsv } from '../../../platform/tsv.ts';
import { announce } from '../../model/events.ts';
import type { Mode, RouteChoice, RunView } from '../../model/mode.ts';
import * as names from '../../model/paths.ts';
import { describeProblem, type Entry, modeOf, type Run } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import { type CallControl, type Excluded, type Scan, scanScope } from '../scope/scan.ts';
import { EntrySet } from '../store/entry-set.ts';
import { artifactHash, contentHash, readIfFile } from '../store/hashes.ts';
import { rereadRun, saveConfig } from '../store/locate.ts';
import { failed, refreshed, UNTOUCHED } from '../store/marks.ts';
import { listPending, readReceipt, removePending, saveReasons } from '../store/pending.ts';
import { manifestRow, type RunState, withRunState } from '../store/run-state.ts';
import type { Runtime } from '../store/runtime.ts';
import { isFrozen, writeFrozenPaths } from '../store/subset-files.ts';
import { type Estimate, estimateWork } from './estimate.ts';
import { keepOriginals, moveArtifacts } from './move-artifacts.ts';
import { checkTargets, planEntries } from './plan.ts';
import { type Changes, type Disk, reconcile } from './reconcile.ts';
import { recordRoutes } from './route-records.ts';

export const OWN_FILES = [
  names.CONFIG_FILE,
  names.MANIFEST_FILE,
  names.CHECKLIST_FILE,
  names.FILE_INDEX,
  names.FOLDER_INDEX,
  names.EXCLUDED_FILE,
  names.ROUTES_FILE,
];

/** The scope as it is now, beside the record. */
export interface Survey {
  scan: Scan;
  entries: Entry[];
  changes: Changes;
}

export interface Relocked extends Survey {
  run: Run;
  estimate: Estimate;
  excluded: Excluded[];
  choices: Map<string, RouteChoice>;
}

function diskOf(run: Run, { drafts }: Runtime): Disk {
  const pending = new Set(listPending(run));
  const folders = new Map<string | undefined, boolean>();
  // At a first lock no artifact's folder exists, which spares a look for each file.
  const hasFolder = (target = ''): boolean => {
    const folder = names.parentOf(target);
    if (!folders.has(folder)) folders.set(folder, existsSync(`${run.project.root}/${folder}`));
    return folders.get(folder) === true;
  };
  return {
    artifactHash: ({ targets }) => (hasFolder(targets[0]) ? artifactHash(run, targets) : ''),
    draft: ({ id }) => drafts[id],
    receipt: (entry) => (pending.has(`${entry.id}.submitted.json`) ? readReceipt(run, entry) : undefined),
  };
}

/** A frozen list names paths, so a file that moved out of it is found again by its content. */
function followMoves(run: Run, before: EntrySet, scan: Scan): Map<string, string[]> | undefined {
  if (scan.frozen.size === 0) return undefined;
  const present = new Set(scan.listing.files.map(({ path }) => path));
  const gone = before.files.filter(({ path, subsetId }) => scan.frozen.has(subsetId) && !present.has(path));
  const lists = new Map([...scan.frozen].map(([id, paths]) => [id, [...paths]]));
  let hasMoved = false;
  for (const entry of gone) {
    const copies = scan.listing.files.filter(({ path, bytes }) => {
      if (bytes !== entry.bytes || before.byPath(path)) return false;
      const content = readIfFile(`${run.project.root}/${path}`);
      return content !== undefined && contentHash(content) === entry.hash;
    });
    if (copies.length !== 1 || !copies[0] || entry.bytes === 0) continue;
    lists.get(entry.subsetId)?.push(copies[0].path);
    hasMoved = true;
  }
  return hasMoved ? lists : undefined;
}

/** A newer rule costs no attempt. A person's artifact is parked, since a worker would overwrite it. */
function reopenOutdated(view: RunView, mode: Mode, { entries, changes }: Survey): void {
  for (const entry of mode.outdated ? entries : []) {
    const problems = entry.mark === '[x]' ? (mode.outdated?.(view, entry) ?? []) : [];
    if (problems.length === 0) continue;
    changes.outdated.set(entry, problems.map(describeProblem));
    const { artifactHash: asAccepted } = entry;
    Object.assign(entry, entry.edited ? failed(entry, asAccepted, 1) : refreshed(entry, true, asAccepted));
  }
}

/** A copy of the source, as site tools make to start a translation, is a worker's draft and no person's result. */
function reopenCopies({ entries, changes }: Survey): void {
  for (const entry of entries) {
    if (entry.edited && entry.artifactHash === entry.hash)
      Object.assign(entry, UNTOUCHED, { artifactHash: entry.hash });
  }
  changes.edited = changes.edited.filter(({ edited }) => edited);
}

/** Changes nothing. */
export async function survey(
  run: Run,
  mode: Mode,
  { set: before, runtime }: RunState,
  control: CallControl,
  decided?: Map<string, string[]>,
): Promise<Survey> {
  const first = await scanScope(run, mode, control, decided);
  const moved = followMoves(run, before, first);
  const scan = moved ? await scanScope(run, mode, control, moved) : first;
  const entries = planEntries(run, mode, scan.sources);
  const found = { scan, entries, changes: reconcile(before, entries, diskOf(run, runtime)) };
  if (mode.redoesCopies) reopenCopies(found);
  reopenOutdated({ run, manifest: before, signal: control.signal }, mode, found);
  return found;
}

function writeLists(run: Run, { scan }: Survey, set: EntrySet): void {
  for (const subset of run.config.subsets.filter(isFrozen)) {
    const paths = [...(scan.frozen.get(subset.id) ?? [])].sort();
    const lines = paths.flatMap((path) => set.byPath(path) ?? []).map((entry) => manifestRow(set, entry));
    writeFrozenPaths(run, subset, lines);
  }
  // From here on the files in the run's folder are its own, and no later lock retires them.
  saveConfig(run);
  const excluded = formatTsv(['source_path', 'reason'], scan.excluded);
  const path = names.runFile(run, names.EXCLUDED_FILE);
  if (readText(path) !== excluded) writeAtomic(path, excluded, { durable: false });
}

function tidyPending(run: Run, set: EntrySet): void {
  const isSpent = (name: string): boolean => {
    const [id = '', kind = ''] = name.split('.');
    if (!/^[fd]-[0-9a-f]{12}$/.test(id)) return false;
    const entry = set.byId(id);
    return !entry || kind === 'submitted' || kind === 'moved' || (kind.startsWith('c-') && kind !== entry.chunkSetId);
  };
  removePending(run, listPending(run).filter(isSpent));
}

/** Each step can be repeated, and the record is saved after the artifacts have moved, so a kill loses nothing. */
export async function applySurvey(
  state: RunState,
  mode: Mode,
  found: Survey,
  { signal, caller }: CallControl,
): Promise<Relocked> {
  const { run, set: before } = state;
  const settings = readSettings(run.project.root);
  for (const name of OWN_FILES) refuseLinks(names.runFile(run, name));
  checkTargets(run, found.entries, OWN_FILES);
  keepOriginals(run, before.entries, found.changes);
  moveArtifacts(run, mode, found.entries, found.changes);
  for (const [entry, reasons] of found.changes.outdated) if (entry.parked) saveReasons(run, entry, reasons);
  const set = new EntrySet(found.entries);
  writeLists(run, found, set);
  const choices = new Map(found.scan.sources.map(({ path, choice }) => [path, choice]));
  const rerouted = set.entries.filter(({ path, route }) => before.byPath(path)?.route !== route);
  recordRoutes(run, mode, settings, rerouted, ({ path }) => choices.get(path));
  state.replace(set);
  state.dropClaims(({ entryId, sourceHash }) => set.byId(entryId)?.hash !== sourceHash);
  tidyPending(run, set);
  await mode.onLock?.({ run, manifest: set, signal });
  const estimate = estimateWork(run, mode, set.entries, settings, caller?.session !== undefined);
  return { ...found, run, estimate, choices, excluded: found.scan.excluded };
}

/** `retryParked` gives parked entries back to the workers, with their attempts forgotten. */
export async function refreshRun(stale: Run, control: CallControl, { retryParked = false } = {}): Promise<Relocked> {
  const mode = await modeOf(stale);
  const { manifest, ...result } = await withRunState(stale, async (state) => {
    state.run = rereadRun(stale);
    const found = await survey(state.run, mode, state, control);
    for (const entry of retryParked ? found.entries : []) {
      if (!entry.parked || found.changes.outdated.has(entry)) continue;
      Object.assign(entry, { ...UNTOUCHED, edited: entry.edited, artifactHash: entry.artifactHash });
    }
    const relocked = await applySurvey(state, mode, found, control);
    const [{ added, lost }, { choices, estimate }] = [found.changes, relocked];
    if (added.length > 0) await announce(state.run, { type: 'locked', added, choices, estimate });
    if (lost.length > 0) await announce(state.run, { type: 'lost', entries: lost });
    return { ...relocked, manifest: state.set };
  });
  await mode.afterRefresh?.({ run: result.run, manifest, signal: control.signal });
  return result;
}
