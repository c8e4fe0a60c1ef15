// A folder outside the project that goes away however this process ends.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Refusal } from '../../platform/errors.ts';
import { listFolder } from '../../platform/files.ts';
import { isAlive, processToken } from '../../platform/liveness.ts';
import { isInside, realPath } from '../../platform/paths.ts';
import { userStateDir } from '../../platform/store.ts';

const SCRATCH = /^stoa-trial-(\d+_\d*_\d+)-/;
const REMOVAL = { recursive: true, force: true, maxRetries: 10 };
// Its input closes when this process dies, even by SIGKILL. It waits for the trial's commands to be ended first.
const CLEANER = `process.stdin.resume().on('close', () => setTimeout(() => require('fs').rmSync(process.argv[1], ${JSON.stringify(REMOVAL)}), 1000))`;

/** Test runners would collect a copy inside the project. The same disk is preferred, where files can be cloned. */
function chooseParent(root: string): string {
  const outside = [tmpdir(), join(userStateDir(), 'trials')].map(realPath).filter((place) => !isInside(root, place));
  const parent =
    outside.find((place) => {
      mkdirSync(place, { recursive: true });
      return statSync(place).dev === statSync(root).dev;
    }) ?? outside[0];
  if (!parent) throw new Refusal('the temporary folder lies inside the project. Set TMPDIR to one outside it');
  return parent;
}

// A folder that cannot be removed must not take the trial's result with it. The next trial tries again.
const remove = (folder: string): Promise<void> => rm(folder, REMOVAL).catch(() => {});

export async function withScratchFolder<T>(root: string, work: (folder: string) => Promise<T>): Promise<T> {
  const parent = chooseParent(root);
  for (const name of listFolder(parent)) {
    const owner = SCRATCH.exec(name)?.[1];
    if (owner && !isAlive(owner)) await remove(join(parent, name));
  }
  const folder = mkdtempSync(join(parent, `stoa-trial-${processToken()}-`));
  const cleaner = spawn(process.execPath, ['-e', CLEANER, folder], {
    cwd: parent,
    env: { SYSTEMROOT: process.env.SYSTEMROOT },
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', () => {});
  try {
    return await work(folder);
  } finally {
    await remove(folder);
    cleaner.kill('SIGKILL');
  }
}
