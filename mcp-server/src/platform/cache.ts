// Values that can be worked out again. A cache that is corrupt, unwritable or from another build only costs time.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from './errors.ts';
import { listFolder, writeAtomic } from './files.ts';
import { builtFile } from './plugin-root.ts';
import { cacheDir } from './store.ts';
import { stoaVersion } from './version.ts';

const SHARDS = 16;

let build: string | undefined;

function currentBuild(): string {
  build ??= `${stoaVersion()} ${builtFile('')}`;
  return build;
}

function ifWritable(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!errorCode(error)) throw error;
  }
}

/** A cache in one file. Saving drops the entries that this run did not ask for. */
export class CacheFile<Value> {
  private readonly stored: Map<string, Value>;
  private readonly wanted = new Map<string, Value>();
  private changed = false;

  constructor(private readonly path: string) {
    try {
      const { build, entries } = JSON.parse(readFileSync(path, 'utf8'));
      this.stored = new Map(build === currentBuild() ? entries : []);
    } catch {
      this.stored = new Map();
    }
  }

  get(key: string): Value | undefined {
    const value = this.wanted.has(key) ? this.wanted.get(key) : this.stored.get(key);
    if (value !== undefined) this.wanted.set(key, value);
    return value;
  }

  set(key: string, value: Value): void {
    this.wanted.set(key, value);
    this.changed = true;
  }

  save(): void {
    if (!this.changed) return;
    ifWritable(() => {
      const content = JSON.stringify({ build: currentBuild(), entries: [...this.wanted] });
      writeAtomic(this.path, content, { durable: false });
    });
  }
}

/** A project's named cache, spread over several files so that one change rewrites little. */
export class DiskCache<Value> {
  private readonly shards = new Map<number, CacheFile<Value>>();
  private readonly folder: string;

  constructor(root: string, name: string) {
    this.folder = cacheDir(root, name);
  }

  get(key: string): Value | undefined {
    return this.shardOf(key).get(key);
  }

  set(key: string, value: Value): void {
    this.shardOf(key).set(key, value);
  }

  save(): void {
    for (const shard of this.shards.values()) shard.save();
  }

  private shardOf(key: string): CacheFile<Value> {
    let sum = 0;
    for (let at = 0; at < key.length; at++) sum += key.charCodeAt(at);
    const index = sum % SHARDS;
    const shard = this.shards.get(index) ?? new CacheFile<Value>(join(this.folder, `${index}.json`));
    this.shards.set(index, shard);
    return shard;
  }
}

/** Deletes the cache files in `folder` that are no longer wanted. */
export function pruneCaches(folder: string, isWanted: (name: string) => boolean): void {
  ifWritable(() => {
    for (const name of listFolder(folder)) {
      if (name.endsWith('.json') && !isWanted(name)) rmSync(join(folder, name), { force: true });
    }
  });
}
