// Undoing a run. Nothing is deleted: all that it removes goes to .retired/.
import { Refusal } from '../../../platform/errors.ts';
import { listFolder, refuseLinks, removePath, writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { plural } from '../../../platform/text.ts';
import type { Mode } from '../../model/mode.ts';
import * as names from '../../model/paths.ts';
import { type Entry, modeOf, type Run } from '../../model/run.ts';
import { artifactHash, readIfFile } from '../store/hashes.ts';
import { isHandWritten } from '../store/marks.ts';
import { retire } from '../store/retired.ts';
import { type RunState, withRunState } from '../store/run-state.ts';
import { isLive } from '../store/runtime.ts';
import { plannedTargets } from './move-artifacts.ts';
import { OWN_FILES } from './relock.ts';

export interface RolledBack {
  removed: string[];
  restored: string[];
  /** Artifacts that a person wrote or changed, which stay where they are. */
  kept: string[];
  /** Where the removed files and the run's record now are. */
  retired: string;
}

const FOLDERS = ['subsets', names.PENDING_FOLDER, names.RETIRED_ENTRIES, names.ORIGINALS_FOLDER];

function isPersonsWork({ run, runtime }: RunState, entry: Entry): boolean {
  const onDisk = artifactHash(run, entry.targets);
  if (!entry.artifactHash) return isHandWritten(entry, runtime.drafts[entry.id], onDisk);
  return onDisk !== '' && (entry.edited || onDisk !== entry.artifactHash);
}

function undoTargets(state: RunState, mode: Mode, outcome: RolledBack): void {
  const { run, set } = state;
  const { root } = run.project;
  const undone = new Set<string>();
  for (const entry of set.entries) {
    const targets = plannedTargets(run, mode, entry);
    for (const target of targets) refuseLinks(resolveInside(root, target));
    if (!mode.rollback?.undoesEdits && isPersonsWork(state, entry)) outcome.kept.push(...targets);
    else for (const target of targets) undone.add(target);
  }
  for (const target of undone) {
    const place = resolveInside(root, target);
    const [now, original] = [readIfFile(place), readIfFile(resolveInside(root, names.originalPath(run, target)))];
    if (original ? now?.equals(original) : !now) continue;
    retire(run, target);
    if (original) writeAtomic(place, original);
    outcome[original ? 'restored' : 'removed'].push(target);
  }
}

/** Ends the run. With `keepTargets` only its record goes, so that another contract can take the targets over. */
export async function rollBack(run: Run, { keepTargets = false } = {}): Promise<RolledBack> {
  const mode = await modeOf(run);
  const outcome: RolledBack = { removed: [], restored: [], kept: [], retired: `${run.root}/${names.RETIRED_FOLDER}` };
  await withRunState(run, (state) => {
    const live = state.claims.filter(isLive).length;
    if (live > 0) {
      throw new Refusal(
        `Workers hold ${plural(live, 'claim')} and may still write. Stop the run first (/stoa:cancel), or let the claims expire.`,
      );
    }
    if (!keepTargets) undoTargets(state, mode, outcome);
    const { records = [], companions = [] } = mode.rollback ?? {};
    const todos = listFolder(names.runFile(run, '')).filter((name) => /^todos_\d{8}\.md$/.test(name));
    const own = OWN_FILES.filter((name) => name !== names.CONFIG_FILE);
    // learn_run.json goes last: until then, an interrupted rollback can be run again.
    for (const name of [
      ...todos,
      ...(keepTargets ? [] : companions),
      ...records,
      ...own,
      ...FOLDERS,
      names.CONFIG_FILE,
    ]) {
      retire(run, `${run.root}/${name}`);
    }
  });
  mode.rollback?.after?.(run);
  removePath(names.runtimeDir(run));
  return outcome;
}
