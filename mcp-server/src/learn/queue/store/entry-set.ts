import { append } from '../../../platform/collections.ts';
import type { Manifest } from '../../model/mode.ts';
import { parentOf, ROOT_FOLDER } from '../../model/paths.ts';
import { type Entry, isFolder, type Progress } from '../../model/run.ts';

function byKey(key: (entry: Entry) => string): (a: Entry, b: Entry) => number {
  return (a, b) => (key(a) < key(b) ? -1 : 1);
}

/** A run's entries, with the look-ups that keep a claim, a submission and a review independent of their number. */
export class EntrySet implements Manifest {
  readonly files: Entry[];
  readonly folders: Entry[];
  readonly entries: Entry[];
  /** In the order of work. An entry that comes back goes to the end. */
  readonly open = new Set<Entry>();
  readonly provisional = new Set<Entry>();
  private readonly positions = new Map<string, number>();
  private readonly paths = new Map<string, Entry>();
  private readonly children = new Map<string | undefined, Entry[]>();
  private readonly groups = new Map<string, Entry[]>();
  private readonly fingerprints = new Map<string, Entry[]>();

  constructor(entries: Entry[]) {
    this.files = entries.filter((entry) => !isFolder(entry)).sort(byKey(({ path }) => path));
    this.folders = entries.filter(isFolder).sort(byKey(({ path }) => `${path === ROOT_FOLDER ? '' : path}\uffff`));
    this.entries = [...this.files, ...this.folders];
    for (const [position, entry] of this.entries.entries()) {
      this.positions.set(entry.id, position);
      this.paths.set(entry.path, entry);
      append(this.children, parentOf(entry.path), entry);
      if (entry.groupId) append(this.groups, entry.groupId, entry);
      this.enlist(entry);
    }
  }

  private enlist(entry: Entry): void {
    if (entry.mark === '[ ]') this.open.add(entry);
    if (entry.mark === '[_]') this.provisional.add(entry);
    if (entry.fingerprint) append(this.fingerprints, entry.fingerprint, entry);
  }

  positionOf(entry: Entry): number {
    return this.positions.get(entry.id) ?? -1;
  }

  byId(id: string): Entry | undefined {
    return this.entries[this.positions.get(id) ?? -1];
  }

  byPath(path: string): Entry | undefined {
    return this.paths.get(path);
  }

  childrenOf(folder: Entry): readonly Entry[] {
    return this.children.get(folder.path) ?? [];
  }

  groupOf(entry: Entry): readonly Entry[] {
    return this.groups.get(entry.groupId) ?? [entry];
  }

  /** The entries that write to the same target as this one, itself among them. */
  sharing(entry: Entry): readonly Entry[] {
    return entry.groupId.startsWith('s-') ? this.groupOf(entry) : [entry];
  }

  withFingerprint(fingerprint: string): readonly Entry[] {
    return this.fingerprints.get(fingerprint) ?? [];
  }

  apply(entry: Entry, progress: Progress): void {
    if (progress.mark !== entry.mark || progress.attempts !== entry.attempts) this.open.delete(entry);
    this.provisional.delete(entry);
    const alike = this.fingerprints.get(entry.fingerprint);
    alike?.splice(alike.indexOf(entry), 1);
    this.enlist(Object.assign(entry, progress));
  }
}
