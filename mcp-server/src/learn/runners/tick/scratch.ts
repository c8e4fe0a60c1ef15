// A run's logs and workspaces. A workspace is a private folder with one agent's prompt and output.

import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { appendLines } from '../../../platform/files.ts';
import { isAlive, processToken } from '../../../platform/liveness.ts';
import { timestamp } from '../../../platform/text.ts';
import { runtimeDir } from '../../model/paths.ts';
import type { Run } from '../../model/run.ts';

export const LOGS = 'logs';
export const WORKSPACES = 'workspaces';

export function logFolder(run: Run): string {
  return join(runtimeDir(run), LOGS);
}

export function appendLog(run: Run, text: string): void {
  const now = timestamp();
  try {
    appendLines(join(logFolder(run), `tick_${now.slice(0, 10).replaceAll('-', '')}.log`), [`${now} ${text}`]);
  } catch {
    // A full disk must not keep the tick from saying that the disk is full.
  }
}

/** While it is in use, a workspace has the process that owns it in its name. */
export function isLiveWorkspace(name: string): boolean {
  const [, owner] = name.split('@');
  return owner !== undefined && isAlive(owner);
}

export interface Workspace {
  path: string;
  /** A kept workspace stays until the space guard finds it too old. Gives its new path. */
  keep(): string;
  remove(): void;
}

export function openWorkspace(run: Run, agent: string): Workspace {
  const kept = join(runtimeDir(run), WORKSPACES, agent);
  const path = `${kept}@${processToken()}`;
  mkdirSync(path, { recursive: true });
  return {
    path,
    keep() {
      renameSync(path, kept);
      return kept;
    },
    remove: () => rmSync(path, { recursive: true, force: true }),
  };
}
