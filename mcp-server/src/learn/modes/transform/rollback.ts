// Undoing a transform. Nothing is deleted: all that it removes goes to .retired/.

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { Refusal } from '../../../platform/errors.ts';
import { listFolder, writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { plural } from '../../../platform/text.ts';
import type { RunView } from '../../model/mode.ts';
import * as core from '../../model/paths.ts';
import type { Run } from '../../model/run.ts';
import { readIfFile } from '../../queue/store/hashes.ts';
import { retire } from '../../queue/store/retired.ts';
import { readEntries, withRunState } from '../../queue/store/run-state.ts';
import { isLive } from '../../queue/store/runtime.ts';
import { checkPlace, contractOf } from './contract.ts';
import { planFor } from './mapping.ts';
import * as names from './paths.ts';
import { contractPermit } from './permits.ts';
import { readTrace } from './trace.ts';

export interface RolledBack {
  removed: string[];
  restored: string[];
  /** Where the removed files and the run's record now are. */
  retired: string;
}

// learn_run.json goes last: until then, an interrupted rollback can be run again.
const RECORD = [
  names.CONTRACT_FILE,
  names.MAPPING_FILE,
  names.VALIDATION_FILE,
  names.TRACE_FILE,
  names.RESULTS_FILE,
  core.MANIFEST_FILE,
  core.CHECKLIST_FILE,
  core.FILE_INDEX,
  core.FOLDER_INDEX,
  core.EXCLUDED_FILE,
  core.ROUTES_FILE,
  core.PENDING_FOLDER,
  core.RETIRED_ENTRIES,
  names.ORIGINALS_FOLDER,
  core.CONFIG_FILE,
];

/** Copies what already stands at the place of a new target. Call it before the index takes that target in. */
export function keepOriginals({ run, manifest }: RunView): void {
  const { root } = run.project;
  const traced = new Set(readTrace(run).map(({ target_path }) => target_path));
  for (const { targets, edited, artifactHash } of manifest.entries) {
    // A target that a rename carried here is the run's own.
    for (const target of edited || !artifactHash ? targets.filter((each) => !traced.has(each)) : []) {
      const content = readIfFile(resolveInside(root, target));
      const copy = content && resolveInside(root, names.originalPath(run, target));
      if (content && copy && !existsSync(copy)) writeAtomic(copy, content);
    }
  }
}

function undoTargets(run: Run, outcome: RolledBack): void {
  const { root } = run.project;
  // The index is repository content, so the targets are planned again.
  const targets = new Set(readEntries(run).files.flatMap(({ path }) => planFor(path, contractOf(run))?.targets ?? []));
  for (const target of targets) checkPlace(root, target);
  for (const target of targets) {
    const [place, copy] = [resolveInside(root, target), resolveInside(root, names.originalPath(run, target))];
    const [now, original] = [readIfFile(place), existsSync(copy) ? readFileSync(copy) : undefined];
    if (original ? now?.equals(original) : !now) continue;
    retire(run, target);
    if (original) writeAtomic(place, original);
    outcome[original ? 'restored' : 'removed'].push(target);
  }
}

/** Ends the run. With `keepTargets` only its record goes, so that another contract can take the targets over. */
export async function rollBack(run: Run, { keepTargets = false } = {}): Promise<RolledBack> {
  const outcome: RolledBack = { removed: [], restored: [], retired: `${run.root}/${core.RETIRED_FOLDER}` };
  const permit = contractPermit(run);
  await withRunState(run, ({ claims }) => {
    const live = claims.filter(isLive).length;
    if (live > 0) {
      throw new Refusal(
        `Workers hold ${plural(live, 'claim')} and may still write. Stop the run first (/stoa:cancel), or let the claims expire.`,
      );
    }
    if (!keepTargets) undoTargets(run, outcome);
    const todos = listFolder(core.runFile(run, '')).filter((name) => /^todos_\d{8}\.md$/.test(name));
    for (const name of [...todos, ...(keepTargets ? [] : [names.SYMBOLS_FOLDER]), ...RECORD]) {
      retire(run, `${run.root}/${name}`);
    }
  });
  permit.revoke();
  rmSync(core.runtimeDir(run), { recursive: true, force: true });
  return outcome;
}
