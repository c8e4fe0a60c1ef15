// A long loop's transcript is cut at firings, since a firing starts afresh. The parts are read side by side and
// cached apart, so a transcript that has grown costs only its last part.
import { closeSync, openSync } from 'node:fs';
import { CacheFile } from '../../platform/cache.ts';
import { seamOf } from './cache.ts';
import type { Excerpt } from './calls.ts';
import { type Digest, emptyDigest, extendDigest } from './digest.ts';
import { readBlocks } from './lines.ts';
import { parseRecord } from './records.ts';
import { countUnknown } from './skim.ts';

export interface Segment {
  path: string;
  from: number;
  to: number;
  /** Changes if the transcript was replaced. */
  seam: string;
  cacheFile: string;
}

const SEGMENT_BYTES = 16 * 1024 * 1024;
const SEARCHED_BYTES = 1024 * 1024;
const FIRING = Buffer.from('"scheduled_task_fire"');

/** The offset of the first firing's line soon after `from`. */
async function firingAfter(path: string, from: number): Promise<number | undefined> {
  let [offset, found]: [number, number?] = [from];
  const search = (block: Buffer): boolean => {
    for (let at = block.indexOf(FIRING); at >= 0 && !found; at = block.indexOf(FIRING, at + 1)) {
      const start = block.lastIndexOf('\n', at) + 1;
      const record = offset + start > from ? parseRecord(block.subarray(start, block.indexOf('\n', at))) : null;
      if (record?.type === 'system' && record.taskId && record.timestamp) found = offset + start;
    }
    offset += block.length;
    return found !== undefined;
  };
  await readBlocks(path, search, { from, to: from + SEARCHED_BYTES });
  return found;
}

/** All parts but the last, which may still grow. `cacheFileOf` names the cache of the part that starts at an offset. */
export async function closedSegments(
  path: string,
  size: number,
  cacheFileOf: (from: number) => string,
): Promise<Segment[]> {
  const segments: Segment[] = [];
  const file = openSync(path, 'r');
  try {
    for (let mark = SEGMENT_BYTES; mark < size; mark += SEGMENT_BYTES) {
      const [from, to] = [segments.at(-1)?.to ?? 0, await firingAfter(path, mark)];
      if (to) segments.push({ path, from, to, seam: `${to} ${seamOf(file, to)}`, cacheFile: cacheFileOf(from) });
    }
  } finally {
    closeSync(file);
  }
  return segments;
}

export function cachedDigest({ cacheFile, seam }: Segment): Digest | undefined {
  return new CacheFile<Digest>(cacheFile).get(seam);
}

/** The work of one thread. */
export function segmentReader(excerpt: Excerpt, signal?: AbortSignal): (segments: Segment[]) => Promise<Digest[]> {
  const read = async ({ path, from, to, seam, cacheFile }: Segment): Promise<Digest> => {
    const digest = { ...emptyDigest(), offset: from };
    await extendDigest(digest, path, { isAgent: false, excerpt, signal, to });
    const cache = new CacheFile<Digest>(cacheFile);
    cache.set(seam, digest);
    cache.save();
    return digest;
  };
  return (segments) => Promise.all(segments.map(read));
}

/** Consecutive parts as one. */
export function joinDigests(parts: Digest[]): Digest {
  const whole = {
    ...emptyDigest(),
    halfWritten: parts.at(-1)?.halfWritten ?? false,
    turns: parts.flatMap(({ turns }) => turns),
  };
  for (const { unreadable, oversized, unknownTypes } of parts) {
    whole.unreadable += unreadable;
    whole.oversized += oversized;
    for (const [type, count] of Object.entries(unknownTypes)) countUnknown(whole, type, count);
  }
  return whole;
}
