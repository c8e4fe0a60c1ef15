// Which files are whose. It depends on the committed manifest alone, so clones agree without talking.
import { UsageError } from '../../../platform/errors.ts';
import type { Entry } from '../../model/run.ts';

export interface Shard {
  /** Counted from 1. */
  index: number;
  count: number;
}

type Sized = Pick<Entry, 'path' | 'bytes' | 'groupId'>;

// The most jobs that a GitHub Actions matrix may have.
export const MAX_SHARDS = 256;

export function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new UsageError(
    `--shard must be i/n with i from 1 to n and n at most ${MAX_SHARDS}, such as 2/3, not ${JSON.stringify(text)}.`,
  );
}

/** The largest first, each to the lightest shard. Files that write to one target stay together. */
export function partition<File extends Sized>(files: readonly File[], count: number): File[][] {
  const units = new Map<string, { key: string; files: File[]; bytes: number }>();
  for (const file of files) {
    const key = file.groupId.startsWith('s-') ? `/${file.groupId}` : file.path;
    const unit = units.get(key) ?? { key, files: [], bytes: 0 };
    unit.files.push(file);
    // An empty file is work too.
    unit.bytes += Math.max(1, file.bytes);
    units.set(key, unit);
  }
  const shards = Array.from({ length: count }, () => ({ files: [] as File[], bytes: 0 }));
  for (const unit of [...units.values()].sort((a, b) => b.bytes - a.bytes || (a.key < b.key ? -1 : 1))) {
    const lightest = shards.reduce((best, shard) => (shard.bytes < best.bytes ? shard : best));
    for (const file of unit.files) lightest.files.push(file);
    lightest.bytes += unit.bytes;
  }
  return shards.map((shard) => shard.files);
}
