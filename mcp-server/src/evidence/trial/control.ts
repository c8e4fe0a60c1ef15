// A trial proves nothing until its control holds. Where it fails, the answer is "could not be verified".
import { someOf } from '../../platform/text.ts';
import type { FileChanges } from '../trees/trees.ts';
import type { Trial } from './trial.ts';

/** As much of a command's run as a control compares. */
export interface RunResult {
  exitCode: number | null;
  tests?: { passed: number | null; failed: number | null };
}

/** Content that no language or data format accepts. */
export const BROKEN = '}) stoa broke this file on purpose ({"\n';

export function breakFiles(paths: string[]): FileChanges {
  return Object.fromEntries(paths.map((path) => [path, BROKEN]));
}

function describe({ exitCode, tests }: RunResult): string {
  const counts = [tests?.passed && `${tests.passed} passed`, tests?.failed && `${tests.failed} failed`];
  return [exitCode === null ? 'no exit code' : `exit ${exitCode}`, ...counts].filter(Boolean).join(', ');
}

export function isSameResult(one: RunResult, other: RunResult): boolean {
  return describe(one) === describe(other);
}

/** Why a run in the trial cannot stand for the run in place; undefined if they agree. */
export function describeMismatch(trial: Trial, inPlace: RunResult, inTrial: RunResult): string | undefined {
  if (isSameResult(inPlace, inTrial)) return undefined;
  const lacking = trial.leftOut.map(({ path, reason }) => `${path} (${reason})`);
  const cause =
    lacking.length > 0 ? `The copy lacks ${someOf(lacking, 3)}` : 'It may need a port, a database or a fixed path';
  return `in a scratch copy the unchanged files give ${describe(inTrial)}, and in place ${describe(inPlace)}. ${cause}`;
}
