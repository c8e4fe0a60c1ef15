// Cancelling work that runs in another process. The request is a file, which the working process watches for.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../platform/errors.ts';
import { readText } from '../platform/files.ts';
import { isAlive, processToken } from '../platform/liveness.ts';
import { unbookedAgents } from './running.ts';

const POLL_MS = 200;
const MAX_WAIT_MS = 15_000;

export class Cancelled extends Refusal {}

/** Runs `work` with a signal that also fires, with a `Cancelled` error, as soon as `reason` gives one. */
export async function watchForCancel<T>(
  outer: AbortSignal,
  reason: () => string | false | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const timer = setInterval(() => {
    try {
      const text = reason();
      if (text) controller.abort(new Cancelled(text));
    } catch (error) {
      controller.abort(error);
    }
  }, POLL_MS);
  try {
    return await work(AbortSignal.any([outer, controller.signal]));
  } finally {
    clearInterval(timer);
  }
}

/** A request lapses with the process that made it. */
export function isCancelRequested(file: string): boolean {
  return existsSync(file) && isAlive(readText(file) ?? '');
}

/** Asks for a cancel, waits until the agents in `runningFolder` have ended and are booked, and then runs `finish`. */
export async function cancelWork<T>(file: string, runningFolder: string, finish: () => Promise<T>): Promise<T> {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, processToken());
  try {
    const deadline = Date.now() + MAX_WAIT_MS;
    while (Date.now() < deadline && unbookedAgents(runningFolder).some(({ isRunning }) => isRunning)) await sleep(50);
    return await finish();
  } finally {
    rmSync(file, { force: true });
  }
}
