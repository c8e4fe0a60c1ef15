import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { DiskCache } from '../../platform/cache.ts';
import { describeError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import type { Listing, ProjectFile, Skip, WorkOptions } from '../types.ts';
import { classifyPath } from './classify.ts';
import { classifyContent, countLines, decodeSource } from './content.ts';
import { extensionByShebang, extensionOf } from './language-names.ts';
import { listPaths } from './paths.ts';

export const MAX_FILE_BYTES = 2 * 1024 * 1024;
// A file written again within one tick of a coarse file-system clock would keep its times.
const CLOCK_TICK_MS = 2000;
const SOURCE_MAP = /\n\/\/# sourceMappingURL=\S+\s*$/;

function inspect(root: string, path: string, bytes: number): ProjectFile | Skip {
  const byPath = classifyPath(path);
  if (byPath.binary) return { path, reason: 'binary', detail: 'not text' };
  if (bytes > MAX_FILE_BYTES) {
    return { path, reason: 'too_large', detail: `${(bytes / 2 ** 20).toFixed(1)} MiB, over the limit of 2 MiB` };
  }
  const content = readFileSync(join(root, path));
  const { binary, generated, minified } = classifyContent(path, content);
  if (binary) return { path, reason: 'binary', detail: 'not text' };
  if (minified) return { path, reason: 'minified', detail: 'minified code' };
  const text = decodeSource(content) ?? '';
  const { language, isCode, role, secret } = extensionOf(path) ? byPath : classifyPath(path, extensionByShebang(text));
  const isCompiled = isCode && SOURCE_MAP.test(text.slice(-300));
  return {
    path,
    language,
    isCode,
    role: (generated || isCompiled) && role !== 'vendored' ? 'generated' : role,
    secret,
    bytes,
    lines: countLines(text),
    hash: sha256(content),
  };
}

/** Every text file under `root`, classified and measured, and every other file with the reason it was skipped. */
export async function listFiles(root: string, { signal }: WorkOptions = {}): Promise<Listing> {
  const { files: found, skipped } = await listPaths(root, { signal });
  const cache = new DiskCache<{ stamp: string; entry: ProjectFile | Skip }>(root, 'files');
  const files: ProjectFile[] = [];
  let read = 0;
  for (const { path, bytes, modifiedMs, changedMs } of found) {
    const stamp = `${bytes} ${modifiedMs} ${changedMs}`;
    const known = cache.get(path);
    let entry = known?.stamp === stamp ? known.entry : undefined;
    if (!entry) {
      if (++read % 100 === 0) await yieldToOthers(undefined, { signal });
      try {
        const settled = changedMs % 1000 !== 0 || Date.now() - changedMs > CLOCK_TICK_MS;
        entry = inspect(root, path, bytes);
        if (settled) cache.set(path, { stamp, entry });
      } catch (error) {
        entry = { path, reason: 'unreadable', detail: describeError(error) };
      }
    }
    if ('reason' in entry) skipped.push(entry);
    else files.push(entry);
  }
  cache.save();
  return { files, skipped };
}
