// Carries the progress of the last lock over to the entries of a new one. It decides, and moves nothing.

import { groupBy } from '../../../platform/collections.ts';
import { nameOf } from '../../model/paths.ts';
import { type Entry, isFolder, type Progress } from '../../model/run.ts';
import type { EntrySet } from '../store/entry-set.ts';
import { editedByPerson, isHandWritten, refreshed, submitted, UNTOUCHED } from '../store/marks.ts';
import type { Receipt } from '../store/pending.ts';

export interface Rename {
  from: Entry;
  to: Entry;
}

export interface Changes {
  added: Entry[];
  changed: Entry[];
  renamed: Rename[];
  removed: Entry[];
  /** Artifacts that a person wrote or changed, which now wait for the master. */
  edited: Entry[];
  /** Accepted artifacts that fail a newer rule, with the reasons. */
  outdated: Map<Entry, string[]>;
  /** Entries whose artifact was deleted. */
  lost: Entry[];
  /** Submissions taken in from shards. */
  received: Entry[];
}

export interface Disk {
  artifactHash(entry: Entry): string;
  draft(entry: Entry): string | undefined;
  receipt(entry: Entry): Receipt | undefined;
}

/** Pairs files by content and name, then by content, then by a name that only one on each side has. */
function findRenames(gone: Entry[], come: Entry[]): Rename[] {
  const renames: Rename[] = [];
  const paired = new Set<Entry>();
  const pair = (key: (entry: Entry) => string, mustBeUnique: boolean): void => {
    const unpaired = (entries: Entry[]): Entry[] => entries.filter((entry) => !isFolder(entry) && !paired.has(entry));
    const arrivals = groupBy(gone.length > 0 ? unpaired(come) : [], key);
    for (const [name, departures] of groupBy(unpaired(gone), key)) {
      const matches = arrivals.get(name) ?? [];
      if (mustBeUnique && (departures.length > 1 || matches.length > 1)) continue;
      for (const [at, from] of departures.entries()) {
        const to = matches[at];
        if (!to) break;
        renames.push({ from, to });
        paired.add(from).add(to);
      }
    }
  };
  pair(({ hash, path }) => hash + nameOf(path), false);
  pair(({ hash }) => hash, true);
  pair(({ path }) => nameOf(path), true);
  return renames;
}

function nextProgress(before: Entry, entry: Entry, disk: Disk, changes: Changes): Progress {
  const receipt = before.mark === '[ ]' ? disk.receipt(entry) : undefined;
  const onDisk = disk.artifactHash(entry);
  const sourceChanged = before.hash !== entry.hash || `${before.targets}` !== `${entry.targets}`;
  if (sourceChanged) changes.changed.push(entry);
  if (receipt && onDisk && receipt.artifactHash === onDisk) {
    if (receipt.sourceHash !== entry.hash) return { ...UNTOUCHED, artifactHash: onDisk };
    changes.received.push(entry);
    return submitted(before, onDisk, '');
  }
  const isShared = entry.groupId.startsWith('s-');
  const next =
    !isShared && isHandWritten(before, disk.draft(entry), onDisk)
      ? editedByPerson(before, onDisk)
      : refreshed(before, sourceChanged, onDisk);
  if (before.artifactHash && !onDisk) changes.lost.push(entry);
  if (!next.edited || next.artifactHash === before.artifactHash) return next;
  // A shared target also changes when a worker writes another source's part of it.
  if (isShared) return sourceChanged || before.mark === '[ ]' ? UNTOUCHED : { ...next, edited: false };
  changes.edited.push(entry);
  return next;
}

/** Gives each of `entries` its progress. A renamed file's comes later, when its artifact has been moved. */
export function reconcile(before: EntrySet, entries: Entry[], disk: Disk): Changes {
  const changes: Changes = {
    added: [],
    changed: [],
    renamed: [],
    removed: [],
    edited: [],
    outdated: new Map(),
    lost: [],
    received: [],
  };
  const come: Entry[] = [];
  const kept = new Set<Entry>();
  for (const entry of entries) {
    const old = before.byPath(entry.path);
    if (old) {
      kept.add(old);
      Object.assign(entry, nextProgress(old, entry, disk, changes));
    } else come.push(entry);
  }
  const gone = before.entries.filter((entry) => !kept.has(entry));
  changes.renamed = findRenames(gone, come);
  const moved = new Set(changes.renamed.flatMap(({ from, to }) => [from, to]));
  changes.removed = gone.filter((entry) => !moved.has(entry));
  changes.added = come.filter((entry) => !moved.has(entry));
  for (const entry of come) {
    const onDisk = disk.artifactHash(entry);
    if (!onDisk || (entry.groupId.startsWith('s-') && before.entries.length > 0)) continue;
    Object.assign(entry, editedByPerson(UNTOUCHED, onDisk));
    changes.edited.push(entry);
  }
  return changes;
}
