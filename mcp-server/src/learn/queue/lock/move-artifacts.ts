// Artifacts follow their sources: to a new name, out of the scope, and back into it.

import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { decodeExactText } from '../../../platform/encoding.ts';
import { removeEmptyFolders, removePath, writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { toLf } from '../../../platform/text.ts';
import type { Mode } from '../../model/mode.ts';
import { originalPath, RETIRED_ENTRIES, runFile } from '../../model/paths.ts';
import { type Entry, isFolder, type Run } from '../../model/run.ts';
import { artifactHash, readIfFile } from '../store/hashes.ts';
import { submitted, UNTOUCHED } from '../store/marks.ts';
import { readMove, saveMove } from '../store/pending.ts';
import { bringBack, keepDraft, type RetiredEntry, retire, retireEntry } from '../store/retired.ts';
import type { Changes, Rename } from './reconcile.ts';

/** The targets of a recorded entry that the mode would give it too: the index is repository content. */
export function plannedTargets(run: Run, mode: Mode, entry: Entry): string[] {
  const planned = isFolder(entry) ? [mode.planFolder?.(entry.path, run)] : mode.plan(entry.path, run).targets;
  return entry.targets.filter((target) => planned.includes(target));
}

/** The hash that the artifact had before its move, or nothing if it stays. A move that a kill cut off is finished. */
function moveArtifact(run: Run, mode: Mode, { from, to }: Rename, live: Set<string>): string | undefined {
  const { root } = run.project;
  const begun = readMove(run, to);
  const onDisk = begun ?? artifactHash(run, from.targets);
  const isMovable =
    from.targets.length === to.targets.length &&
    plannedTargets(run, mode, from).length === from.targets.length &&
    !from.targets.some((target) => live.has(target)) &&
    (begun !== undefined || !to.targets.some((target) => existsSync(`${root}/${target}`)));
  if (!onDisk || !isMovable) return undefined;
  saveMove(run, to, onDisk);
  for (const [at, target] of from.targets.entries()) {
    const content = readIfFile(resolveInside(root, target));
    if (!content) continue;
    // Text in another encoding cannot be rewritten without loss, so it moves unchanged.
    const text = decodeExactText(content);
    const moved = text !== null && mode.carry ? Buffer.from(mode.carry(toLf(text), from, to, run)) : content;
    const place = resolveInside(root, to.targets[at] ?? '');
    if (!existsSync(place)) writeAtomic(place, moved);
    // One of the two was edited since the kill, so the old one is retired.
    else if (!readFileSync(place).equals(moved)) continue;
    removePath(`${root}/${target}`);
    removeEmptyFolders(root, dirname(`${root}/${target}`));
  }
  return onDisk;
}

/**
 * A moved artifact goes to the master, or to a worker as a draft if the source changed on the way.
 * `found` is its hash before the move.
 */
function takeOver(run: Run, from: Omit<RetiredEntry, 'copies'>, to: Entry, found: string): void {
  const isUnjudgedEdit =
    from.artifactHash !== '' && (found !== from.artifactHash || (from.edited && from.mark !== '[x]'));
  const isFinished = from.mark !== '[ ]' && from.hash === to.hash;
  const moved = artifactHash(run, to.targets);
  const progress =
    isFinished || isUnjudgedEdit ? submitted(UNTOUCHED, moved, '') : { ...UNTOUCHED, artifactHash: moved };
  Object.assign(to, progress, { edited: from.edited || isUnjudgedEdit });
  // Nobody recorded who wrote it, and a worker is about to get it as a draft.
  if (!from.artifactHash) keepDraft(run, to);
}

/** Copies what already stands at the place of a new target, for a rollback to put back. */
export function keepOriginals(run: Run, before: readonly Entry[], { added }: Changes): void {
  const { root } = run.project;
  // An entry with one target of its own has a hash if that target exists, which spares a look for each file.
  const doubtful = added.filter((entry) => entry.artifactHash || entry.mapping !== 'one_to_one');
  const known = new Set(doubtful.length > 0 ? before.flatMap(({ targets }) => targets) : []);
  for (const target of doubtful.flatMap(({ targets }) => targets).filter((each) => !known.has(each))) {
    const content = readIfFile(resolveInside(root, target));
    const copy = resolveInside(root, originalPath(run, target));
    if (content && !existsSync(copy)) writeAtomic(copy, content, { durable: false });
  }
}

export function moveArtifacts(run: Run, mode: Mode, entries: Entry[], changes: Changes): void {
  const { added, renamed, removed } = changes;
  for (const entry of existsSync(runFile(run, RETIRED_ENTRIES)) ? added : []) {
    const retired = bringBack(run, entry);
    const found = retired && artifactHash(run, entry.targets);
    if (retired && found) takeOver(run, retired, entry, found);
  }
  if (renamed.length + removed.length === 0) return;
  const live = new Set(entries.flatMap(({ targets }) => targets));
  for (const rename of renamed) {
    const found = moveArtifact(run, mode, rename, live);
    if (found) takeOver(run, rename.from, rename.to, found);
  }
  changes.edited = changes.edited.filter(({ edited }) => edited);
  for (const entry of [...removed, ...renamed.map(({ from }) => from)]) {
    const unused = plannedTargets(run, mode, entry).filter((target) => !live.has(target));
    if (unused.length === entry.targets.length) retireEntry(run, entry);
    else for (const target of unused) retire(run, target);
  }
}
