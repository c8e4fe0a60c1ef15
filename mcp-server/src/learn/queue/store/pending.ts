// Intermediate files, one for each entry, so that shards never write the same one.
import { existsSync, mkdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listFolder, readText, writeAtomic, writeJson } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { oneLine } from '../../../platform/text.ts';
import { PENDING_FOLDER, pendingPath, RETIRED_FOLDER, runFile } from '../../model/paths.ts';
import type { Entry, Run } from '../../model/run.ts';

/** A shard's submission. It moves no mark: the next refresh does, and the master validates again. */
export interface Receipt {
  sourceHash: string;
  artifactHash: string;
}

function pendingFile(run: Run, entry: Entry, ending: string): string {
  return resolveInside(run.project.root, pendingPath(run, `${entry.id}.${ending}`));
}

export function saveReasons(run: Run, entry: Entry, reasons: string[]): void {
  writeAtomic(pendingFile(run, entry, 'rejected.md'), reasons.map((reason) => `- ${oneLine(reason)}\n`).join(''));
}

/** Why the last attempt failed. */
export function readReasons(run: Run, entry: Entry): string[] {
  if (entry.attempts === 0) return [];
  const lines = readText(pendingFile(run, entry, 'rejected.md'))?.split('\n') ?? [];
  return lines.filter(Boolean).map((line) => line.replace(/^- /, ''));
}

export function saveReceipt(run: Run, entry: Entry, receipt: Receipt): void {
  writeJson(pendingFile(run, entry, 'submitted.json'), receipt);
}

export function readReceipt(run: Run, entry: Entry): Partial<Receipt> | undefined {
  try {
    return JSON.parse(readText(pendingFile(run, entry, 'submitted.json')) ?? 'null') ?? undefined;
  } catch {
    // A damaged receipt is none: the entry stays open.
    return undefined;
  }
}

/** Saved before a renamed source's artifact moves, so that after a kill it is not taken for a person's work. */
export function saveMove(run: Run, to: Entry, artifactHash: string): void {
  writeAtomic(pendingFile(run, to, 'moved'), artifactHash, { durable: false });
}

export function readMove(run: Run, to: Entry): string | undefined {
  return readText(pendingFile(run, to, 'moved')) || undefined;
}

export function listPending(run: Run): string[] {
  return listFolder(runFile(run, PENDING_FOLDER));
}

export function removePending(run: Run, names: string[]): void {
  for (const name of names) rmSync(runFile(run, `${PENDING_FOLDER}/${name}`), { force: true });
}

export function chunkReportPath(run: Run, entry: Entry, number: number): string {
  return pendingPath(run, `${entry.id}.${entry.chunkSetId}.${number}.md`);
}

export function clearPending(run: Run, entry: Entry): void {
  if (entry.attempts === 0 && !entry.chunkSetId) return;
  const names = entry.chunkSetId ? listPending(run) : [`${entry.id}.rejected.md`];
  removePending(
    run,
    names.filter((name) => name.startsWith(`${entry.id}.`)),
  );
}

/** A free place under `.retired/` for what stood at `path`. */
export function retiredPlace(run: Run, path: string): string {
  const inRun = path.startsWith(`${run.root}/`) ? path.slice(run.root.length + 1) : path;
  const place = runFile(run, `${RETIRED_FOLDER}/${inRun}`);
  mkdirSync(dirname(place), { recursive: true });
  let free = place;
  for (let copy = 2; existsSync(free); copy++) free = `${place}.${copy}`;
  return free;
}

export function removeEmptyFolders({ project }: Run, path: string): void {
  try {
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) rmdirSync(join(project.root, folder));
  } catch {
    // This folder holds something else, and so do those above it.
  }
}

/** Moves an artifact out of the tree of live ones. Nothing is ever deleted: a person may have written it. */
export function retire(run: Run, path: string): void {
  const from = resolveInside(run.project.root, path);
  if (!existsSync(from)) return;
  renameSync(from, retiredPlace(run, path));
  removeEmptyFolders(run, path);
}
