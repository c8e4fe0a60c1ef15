// The space guard: it prunes stoa's own logs and workspaces, then says whether there is room to work.
import { closeSync, existsSync, lstatSync, openSync, readSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Refusal } from '../../../platform/errors.ts';
import { listFolder } from '../../../platform/files.ts';
import type { Project } from '../../../platform/project.ts';
import { runtimeRoot } from '../../model/paths.ts';
import { isLiveWorkspace, LOGS, WORKSPACES } from './scratch.ts';

const MB = 1024 ** 2;
const GB = 1024 ** 3;
const HOUR_MS = 3_600_000;
// Below this size the two default floors shrink with the disk, to a tenth and a twentieth of it.
const LARGE_DISK_GB = 300;

export const SPACE_DEFAULTS = {
  MIN_FREE_GB: 30,
  DANGER_FREE_GB: 15,
  MAX_LOG_MB: 20,
  LOG_RETENTION_DAYS: 3,
  WORKSPACE_TTL_HOURS: 48,
  MAX_CRON_ROOT_GB: 30,
};

export interface Space {
  level: 'ok' | 'low' | 'blocked';
  message: string;
}

function limit(name: keyof typeof SPACE_DEFAULTS, scale = 1): number {
  const text = process.env[name]?.trim();
  if (!text) return SPACE_DEFAULTS[name] * scale;
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new Refusal(`${name} must be a number such as ${SPACE_DEFAULTS[name]}, not ${JSON.stringify(text)}.`);
}

const inGb = (amount: number): string => `${Number(amount.toPrecision(3))} GB`;

export function judgeDisk(path: string, freeGb: number, totalGb: number): Space {
  const scale = Math.min(1, totalGb / LARGE_DISK_GB);
  const [danger, low] = [limit('DANGER_FREE_GB', scale), limit('MIN_FREE_GB', scale)];
  const free = `${inGb(freeGb)} free at ${path}`;
  if (freeGb < danger) {
    return {
      level: 'blocked',
      message: `${free}, under DANGER_FREE_GB (${inGb(danger)}). Free some space, or lower it.`,
    };
  }
  if (freeGb < low) return { level: 'low', message: `${free}, under MIN_FREE_GB (${inGb(low)}).` };
  return { level: 'ok', message: free };
}

/** Links are counted and never followed. */
function measure(path: string): { bytes: number; changedAt: number } {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const total = { bytes: stats?.size ?? 0, changedAt: stats?.mtimeMs ?? 0 };
  for (const name of stats?.isDirectory() ? listFolder(path) : []) {
    const { bytes, changedAt } = measure(join(path, name));
    total.bytes += bytes;
    total.changedAt = Math.max(total.changedAt, changedAt);
  }
  return total;
}

/** Keeps the newest lines, in the same file, since cron may have it open. */
function trimLog(path: string, size: number, keptBytes: number): void {
  const tail = Buffer.alloc(keptBytes);
  const file = openSync(path, 'r');
  try {
    readSync(file, tail, 0, keptBytes, size - keptBytes);
  } finally {
    closeSync(file);
  }
  writeFileSync(path, tail.subarray(tail.indexOf('\n') + 1));
}

function prune(root: string): void {
  const inEachRun = (kind: string): string[] =>
    listFolder(root).flatMap((run) => listFolder(join(root, run, kind)).map((name) => join(root, run, kind, name)));
  const logs = inEachRun(LOGS);
  const maxLogBytes = limit('MAX_LOG_MB') * MB;
  const withExpiry = (
    paths: string[],
    hours: number,
  ): { path: string; bytes: number; changedAt: number; isOld: boolean }[] =>
    paths.map((path) => {
      const found = measure(path);
      return { ...found, path, isOld: Date.now() - found.changedAt > hours * HOUR_MS };
    });
  const dead = inEachRun(WORKSPACES).filter((path) => !isLiveWorkspace(basename(path)));
  const spareLogs = withExpiry(logs, limit('LOG_RETENTION_DAYS') * 24);
  for (const log of spareLogs) {
    if (log.isOld || log.bytes <= maxLogBytes || !lstatSync(log.path).isFile()) continue;
    trimLog(log.path, log.bytes, Math.floor(maxLogBytes / 2));
    log.bytes = measure(log.path).bytes;
  }
  const spare = [...spareLogs, ...withExpiry(dead, limit('WORKSPACE_TTL_HOURS'))];
  let excess = measure(root).bytes - limit('MAX_CRON_ROOT_GB') * GB;
  for (const { path, bytes, isOld } of spare.sort((a, b) => +b.isOld - +a.isOld || a.changedAt - b.changedAt)) {
    if (!isOld && excess <= 0) break;
    rmSync(path, { recursive: true, force: true });
    excess -= bytes;
  }
}

/** The worse of the project's disk and the private store's. Changes nothing. */
export function checkDisks(project: Project): Space {
  const [own, ...others] = [project.root, runtimeRoot(project)].filter(existsSync).map((path) => {
    const { bavail, blocks, bsize } = statfsSync(path);
    return judgeDisk(path, (bavail * bsize) / GB, (blocks * bsize) / GB);
  });
  if (!own) throw new Refusal(`${project.root} is gone.`);
  return (
    [own, ...others].find(({ level }) => level === 'blocked') ??
    [own, ...others].find(({ level }) => level === 'low') ??
    own
  );
}

export function checkSpaceLimits(): void {
  for (const name of Object.keys(SPACE_DEFAULTS)) limit(name as keyof typeof SPACE_DEFAULTS);
}

export function guardSpace(project: Project): Space {
  const root = runtimeRoot(project);
  prune(root);
  const [usedGb, maxGb] = [measure(root).bytes / GB, limit('MAX_CRON_ROOT_GB')];
  if (usedGb <= maxGb) return checkDisks(project);
  const message = `${root} holds ${inGb(usedGb)} that is in use, over MAX_CRON_ROOT_GB (${inGb(maxGb)}). Raise that limit.`;
  return { level: 'blocked', message };
}
