// The private half of a run: who holds what. Losing it loses no mark. The write hook loads this file.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../platform/errors.ts';
import { listFolder, writeAtomic } from '../../../platform/files.ts';
import { isAlive } from '../../../platform/liveness.ts';
import type { Project } from '../../../platform/project.ts';
import { runtimeRoot } from '../../model/paths.ts';
import type { Claim, Progress } from '../../model/run.ts';

export const IN_PROGRESS = '~';

export interface Runtime {
  version: 1;
  claims: Claim[];
  /**
   * By id, for each open entry that a worker has had: the hash of what it left. If its claim has not been seen to end,
   * this is `IN_PROGRESS` followed by the hash of what it was given.
   */
  drafts: Record<string, string>;
  /** Paths that were marked `[x]` by hand. They are reported until a review accepts them. */
  typed: string[];
  /** Changes whenever the committed files do in a way that `recent` does not tell. */
  epoch: string;
  /** How many changes of progress this epoch has seen, and the last few, from which another process catches up. */
  changes: number;
  recent: [id: string, progress: Progress][];
  /** The committed files' sizes and times as stoa left them. */
  signature: string;
}

export function readRuntime(folder: string): Runtime {
  let saved: Runtime | undefined;
  try {
    saved = JSON.parse(readFileSync(join(folder, 'runtime.json'), 'utf8'));
  } catch {
    // Absent, or cut short by a power cut, which ended every claim too.
  }
  if (saved && saved.version !== 1) throw new Refusal(`${folder} was written by a newer stoa. Update stoa.`);
  // The first release kept no drafts, and its claims tell which there are.
  const drafts = Object.fromEntries(saved?.claims.map(({ entryId }) => [entryId, IN_PROGRESS]) ?? []);
  return { version: 1, claims: [], drafts, typed: [], epoch: '', changes: 0, recent: [], signature: '', ...saved };
}

export function writeRuntime(folder: string, runtime: Runtime): void {
  writeAtomic(join(folder, 'runtime.json'), JSON.stringify(runtime), { durable: false });
}

export function isLive(claim: Claim): boolean {
  return claim.expiresAt > Date.now() && (claim.process === undefined || isAlive(claim.process));
}

/** In any run of the project. */
export function liveClaims(project: Project): Claim[] {
  const root = runtimeRoot(project);
  return listFolder(root).flatMap((id) => readRuntime(join(root, id)).claims.filter(isLive));
}
