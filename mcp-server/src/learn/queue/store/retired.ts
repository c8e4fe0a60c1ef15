// `.retired/` holds what a run has replaced or removed. Nothing in it is ever deleted, since a person may have written it.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { movePath, removeEmptyFolders, removePath, writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { defineStore } from '../../../workflow/store.ts';
import { RETIRED_ENTRIES, RETIRED_FOLDER, runFile } from '../../model/paths.ts';
import { type Entry, MARKS, type Run } from '../../model/run.ts';
import { artifactHash, readIfFile } from './hashes.ts';

const DRAFTS_FOLDER = '.drafts';

/** An entry that left the scope, as it then stood. `copies` numbers each target's place; 0 is for an absent one. */
const retiredSchema = z.object({
  hash: z.string(),
  mark: z.enum(MARKS),
  edited: z.boolean(),
  artifactHash: z.string(),
  copies: z.array(z.int().min(0)),
});
const retiredEntries = defineStore(retiredSchema);

export type RetiredEntry = z.output<typeof retiredSchema>;

/** Later copies of one path get `.2`, `.3` and so on. */
function placeOf(run: Run, path: string, copy: number): string {
  const inRun = path.startsWith(`${run.root}/`) ? path.slice(run.root.length + 1) : path;
  return runFile(run, `${RETIRED_FOLDER}/${inRun}${copy > 1 ? `.${copy}` : ''}`);
}

function freeCopy(run: Run, path: string): number {
  let copy = 1;
  while (existsSync(placeOf(run, path, copy))) copy++;
  return copy;
}

function recordOf(run: Run, { id }: Entry): string {
  return runFile(run, `${RETIRED_ENTRIES}/${id}.json`);
}

/** Moves a file or a folder to `.retired/`, if it exists. */
export function retire(run: Run, path: string): void {
  const from = resolveInside(run.project.root, path);
  if (!existsSync(from)) return;
  movePath(from, placeOf(run, path, freeCopy(run, path)));
  removeEmptyFolders(run.project.root, dirname(from));
}

/** Copies a file to `.retired/`, under the path `name`, unless its last copy there is the same. */
export function keepCopy(run: Run, path: string, name = path): void {
  const content = readIfFile(resolveInside(run.project.root, path));
  if (!content) return;
  const free = freeCopy(run, name);
  if (free === 1 || !readIfFile(placeOf(run, name, free - 1))?.equals(content))
    writeAtomic(placeOf(run, name, free), content);
}

/** Copies an entry's targets to `.retired/.drafts/`, before a worker may overwrite what a person may have written. */
export function keepDraft(run: Run, { targets }: Entry): void {
  for (const target of targets) keepCopy(run, target, `${DRAFTS_FOLDER}/${target}`);
}

/** Retires the artifact of a source that left the scope, so that `bringBack` can find it again. */
export function retireEntry(run: Run, entry: Entry): void {
  const { hash, mark, edited, targets } = entry;
  const copies = targets.map((target) => (existsSync(`${run.project.root}/${target}`) ? freeCopy(run, target) : 0));
  if (copies.every((copy) => copy === 0)) return;
  retiredEntries.write(recordOf(run, entry), { hash, mark, edited, artifactHash: entry.artifactHash, copies });
  for (const target of targets) retire(run, target);
}

/** Moves a returned source's artifact back to its place, unless something else now stands there. */
export function bringBack(run: Run, entry: Entry): RetiredEntry | undefined {
  const { root } = run.project;
  const retired = retiredEntries.read(recordOf(run, entry));
  if (!retired) return undefined;
  const isTaken = artifactHash(run, entry.targets) !== '';
  for (const [at, target] of isTaken ? [] : entry.targets.entries()) {
    const copy = retired.copies[at];
    const from = copy ? placeOf(run, target, copy) : undefined;
    if (!from || !existsSync(from) || existsSync(`${root}/${target}`)) continue;
    movePath(from, resolveInside(root, target));
    removeEmptyFolders(root, dirname(from));
  }
  removePath(recordOf(run, entry));
  removeEmptyFolders(root, dirname(recordOf(run, entry)));
  return isTaken ? undefined : retired;
}
