// Which files were really read. A reader's list is held against the transcripts, where there are any.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { linesRead } from '../../../client/transcript/reads.ts';
import type { Audit } from '../../model/audit.ts';
import type { Report } from '../../model/schema/report.ts';
import { readingOf } from './batches.ts';

export interface Coverage {
  read: string[];
  counts: Pick<
    NonNullable<Report['verification']>,
    'files_read' | 'files_total' | 'files_read_source' | 'files_claimed_unread' | 'files_carried'
  >;
}

export async function measureCoverage(audit: Audit, signal: AbortSignal): Promise<Coverage> {
  const { batches, read: listed, carried = {}, total, transcripts = [] } = readingOf(audit);
  const files = batches.flat();
  const isOnRecord = transcripts.length > 0 && transcripts.every(existsSync);
  const seen = isOnRecord ? await linesRead(transcripts, Date.parse(audit.startedAt), signal) : undefined;
  const claimed = files.filter(({ file }) => Object.hasOwn(listed, file));
  const whole = claimed.filter(({ file, lines }) => !seen || (seen.get(join(audit.root, file)) ?? 0) >= lines);
  const unread = claimed.filter((each) => !whole.includes(each)).map(({ file }) => file);
  return {
    read: whole.map(({ file }) => file),
    counts: {
      files_read: whole.length,
      files_total: total ?? files.length,
      files_read_source: seen ? 'transcripts' : 'reader',
      files_claimed_unread: unread.length > 0 ? unread : undefined,
      files_carried: Object.keys(carried).length || undefined,
    },
  };
}
