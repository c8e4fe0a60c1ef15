// Intermediate files, one for each entry, so that shards never write the same one.
import * as z from 'zod';
import { listFolder, readText, removePath, writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { oneLine } from '../../../platform/text.ts';
import { defineStore } from '../../../workflow/store.ts';
import { PENDING_FOLDER, pendingPath, runFile } from '../../model/paths.ts';
import type { Entry, Run } from '../../model/run.ts';

/** A shard's submission. It moves no mark: the next refresh does, and the master validates again. */
const receiptSchema = z.object({ sourceHash: z.string(), artifactHash: z.string() });
const receipts = defineStore(receiptSchema);

export type Receipt = z.output<typeof receiptSchema>;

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
  receipts.write(pendingFile(run, entry, 'submitted.json'), receipt);
}

export function readReceipt(run: Run, entry: Entry): Receipt | undefined {
  try {
    return receipts.read(pendingFile(run, entry, 'submitted.json'));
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
  for (const name of names) removePath(runFile(run, `${PENDING_FOLDER}/${name}`));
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
