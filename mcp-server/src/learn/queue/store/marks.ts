// The rules by which a mark moves. Each gives the entry's next progress and changes nothing.

import type { Entry, Progress, Route, RoutePolicy } from '../../model/run.ts';
import { IN_PROGRESS } from './runtime.ts';

export const UNTOUCHED: Progress = {
  mark: '[ ]',
  artifactHash: '',
  fingerprint: '',
  attempts: 0,
  parked: false,
  edited: false,
};

const MAX_ATTEMPTS = 9;

export function progressOf({ mark, artifactHash, fingerprint, attempts, parked, edited }: Progress): Progress {
  return { mark, artifactHash, fingerprint, attempts, parked, edited };
}

export function submitted(before: Progress, artifactHash: string, fingerprint: string): Progress {
  return { ...UNTOUCHED, attempts: before.attempts, mark: '[_]', artifactHash, fingerprint };
}

export function accepted(before: Progress, artifactHash: string, fingerprint: string): Progress {
  return { ...progressOf(before), mark: '[x]', artifactHash, fingerprint };
}

/** A person's artifact goes to the master as it is. */
export function editedByPerson(before: Progress, artifactHash: string): Progress {
  return { ...submitted(before, artifactHash, ''), edited: true };
}

/** The artifact stands as a person left it, and its wording is the master's to judge. */
export function isByPerson({ edited, mark }: Progress): boolean {
  return edited && mark !== '[ ]';
}

/**
 * Whether a person wrote the artifact of an open entry that has no recorded hash: no worker has had the entry, or the
 * artifact has changed since the last one left it. `draft` is the entry's value in the runtime's `drafts`.
 */
export function isHandWritten(before: Progress, draft: string | undefined, onDisk: string): boolean {
  if (before.mark !== '[ ]' || before.artifactHash || !onDisk) return false;
  return draft === undefined
    ? before.attempts === 0 && !before.edited
    : !draft.startsWith(IN_PROGRESS) && draft !== onDisk;
}

/**
 * A failed attempt. A person's artifact is parked at once, since a worker would overwrite it. A parked
 * entry keeps its artifact's hash, so that a person's later edit shows.
 */
export function failed(before: Progress, artifactHash: string, parkAfter: number): Progress {
  const attempts = Math.min(before.attempts + 1, MAX_ATTEMPTS);
  const parked = isByPerson(before) || attempts >= parkAfter;
  return { ...UNTOUCHED, attempts, parked, edited: before.edited, artifactHash: parked ? artifactHash : '' };
}

/** What a relock makes of an entry, given whether its source changed and the hash of its artifact on disk. */
export function refreshed(before: Progress, sourceChanged: boolean, onDisk: string): Progress {
  const isRecorded = before.artifactHash !== '' || before.parked;
  if (onDisk && isRecorded && onDisk !== before.artifactHash) return editedByPerson(before, onDisk);
  if (!onDisk && before.artifactHash) return UNTOUCHED;
  const awaitsVerdict = before.edited && (before.mark === '[_]' || before.parked);
  if (!sourceChanged || awaitsVerdict) return progressOf(before);
  return { ...UNTOUCHED, artifactHash: before.artifactHash, edited: before.edited };
}

export function routeOf({ route, attempts }: Entry, policy: RoutePolicy, escalateAfter: number): Route {
  return attempts >= escalateAfter && policy !== 'custom' ? 'high_reasoning' : route;
}
