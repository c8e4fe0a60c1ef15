// The Code Read: every source file is dealt into one batch, and ticked off when a reader returns it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Audit, slot } from '../../model/audit.ts';
import type { BatchFile } from '../../survey/batches.ts';

export interface Reading {
  /** Batch 1 is the first. */
  batches: BatchFile[][];
  /** Each file that was read, with its purpose. */
  read: Record<string, string>;
  /** The same for the unchanged files that an earlier audit read. */
  carried?: Record<string, string>;
  /** How many source files the project has, where the batches hold only some. */
  total?: number;
  /** The sessions from which files were listed as read. */
  transcripts?: string[];
}

export const readingSlot = slot<Reading>('reading');

export function readingOf(audit: Audit): Reading {
  return readingSlot.get(audit) as Reading;
}

/** The batches that still hold unread files. A file that was deleted meanwhile cannot be read, and is not waited for. */
export function openBatches(audit: Audit): { batch: number; unread: BatchFile[] }[] {
  const { batches, read } = readingOf(audit);
  const isUnread = ({ file }: BatchFile): boolean => !Object.hasOwn(read, file) && existsSync(join(audit.root, file));
  return batches
    .map((files, index) => ({ batch: index + 1, unread: files.filter(isUnread) }))
    .filter(({ unread }) => unread.length > 0);
}

export function coverageOf(audit: Audit): { files_read: number; files_total: number } {
  const { batches, read } = readingOf(audit);
  return { files_read: Object.keys(read).length, files_total: batches.flat().length };
}
