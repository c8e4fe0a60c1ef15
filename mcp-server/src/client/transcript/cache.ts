// Keeps digests between runs. Transcripts only grow, so a changed one is read on from where the last run stopped.

import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { CacheFile } from '../../platform/cache.ts';
import { sha256 } from '../../platform/hash.ts';

const SEAM_BYTES = 1024;

export interface Cached<Value> {
  size: number;
  modifiedAt: number;
  /** A hash of the file's first and last bytes at that size, which tells growth from replacement. */
  seam: string;
  value: Value;
}

export function seamOf(file: number, size: number): string {
  const length = Math.min(size, SEAM_BYTES);
  const bytes = Buffer.alloc(2 * length);
  readSync(file, bytes, 0, length, 0);
  readSync(file, bytes, length, length, size - length);
  return sha256(bytes).slice(0, 16);
}

/** Whether a transcript of `size` bytes is an earlier copy of `longer`, going by their first bytes and its last. */
export function startsWithFile(longer: string, path: string, size: number): boolean {
  const [own, other] = [path, longer].map((each) => {
    const file = openSync(each, 'r');
    try {
      return seamOf(file, size);
    } finally {
      closeSync(file);
    }
  });
  return own === other;
}

/** One cache file, holding what was worked out from each of several transcripts. */
export class TranscriptCache<Value> {
  private readonly entries: CacheFile<Cached<Value>>;

  constructor(file: string) {
    this.entries = new CacheFile(file);
  }

  /** `update` runs only for a changed transcript, and gets the earlier value if the file has merely grown. */
  async get(path: string, update: (earlier: Value | undefined) => Promise<Value>): Promise<Cached<Value>> {
    let entry = this.entries.get(path);
    const stats = entry && statSync(path);
    if (!entry || stats?.size !== entry.size || stats.mtimeMs !== entry.modifiedAt) {
      const file = openSync(path, 'r');
      try {
        const { size, mtimeMs } = fstatSync(file);
        const grown = entry && size > entry.size && seamOf(file, entry.size) === entry.seam;
        const seam = seamOf(file, size);
        entry = { size, modifiedAt: mtimeMs, seam, value: await update(grown ? entry?.value : undefined) };
        this.entries.set(path, entry);
      } finally {
        closeSync(file);
      }
    }
    return entry;
  }

  save(): void {
    this.entries.save();
  }
}
