// A file or a lock is made under a temporary name and then renamed. The name tells whose it is, so that
// what a killed process left can be told from what a running one is still writing.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive, processToken } from './liveness.ts';

const STAGED = /^\.stoa-(\d+_\d*_\d+)-\w*\.tmp$/;
const swept = new Set<string>();
let token: string | undefined;

/** Removes what killed processes left half made in `folder`. */
export function sweepStaged(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const owner = STAGED.exec(name)?.[1];
      if (owner && !isAlive(owner)) rmSync(join(folder, name), { recursive: true, force: true });
    }
  } catch {
    // The write that follows names whatever is wrong with the folder.
  }
}

/** Returns a temporary path in `folder`. The first call also deletes temporary files left there by dead processes. */
export function stagingPath(folder: string): string {
  if (!swept.has(folder)) sweepStaged(folder);
  swept.add(folder);
  token ??= processToken();
  return join(folder, `.stoa-${token}-${Math.random().toString(36).slice(2)}.tmp`);
}
