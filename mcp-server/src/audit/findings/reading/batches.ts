// The Code Read: every source file is dealt into one batch, and ticked off when a reader returns it.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { type Audit, slot } from '../../model/audit.ts';
import type { BatchFile } from '../../survey/batches.ts';

const reading = z.object({
  /** Batch 1 is the first. */
  batches: z.array(z.array(z.object({ file: z.string(), lines: z.int() }))),
  /** Each file that was read, with its purpose. */
  read: z.record(z.string(), z.string()),
  /** The same for the unchanged files that an earlier audit read. */
  carried: z.record(z.string(), z.string()).optional(),
  /** How many source files the project has, where the batches hold only some. */
  total: z.int().optional(),
  /** The sessions from which files were listed as read. */
  transcripts: z.array(z.string()).optional(),
});
export type Reading = z.infer<typeof reading>;

export const readingSlot = slot('reading', reading);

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
