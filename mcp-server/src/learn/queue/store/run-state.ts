// The two indexes are the record, and the manifest, the checklist and the todos are views of them. A process
// keeps the parsed record in memory, and reads it again only when someone else has rewritten a file.

import { existsSync, rmSync, statSync } from 'node:fs';
import { readExactText, readText } from '../../../platform/files.ts';
import { randomId } from '../../../platform/hash.ts';
import { withLock } from '../../../platform/lock.ts';
import { openStore } from '../../../platform/store.ts';
import {
  CHECKLIST_FILE,
  FILE_INDEX,
  FOLDER_INDEX,
  MANIFEST_FILE,
  parentOf,
  runFile,
  runtimeDir,
} from '../../model/paths.ts';
import type { Claim, Entry, Progress, Run } from '../../model/run.ts';
import { EntrySet } from './entry-set.ts';
import {
  checklistLine,
  INDEX_COLUMNS,
  indexLine,
  listedPath,
  MANIFEST_COLUMNS,
  manifestLine,
  parseChecklist,
  parseIndex,
} from './formats.ts';
import { artifactHash, pathOfRow } from './hashes.ts';
import { LineFile } from './line-file.ts';
import { IN_PROGRESS, type Runtime, readRuntime, writeRuntime } from './runtime.ts';
import { showMark } from './subset-files.ts';
import { writeTodos } from './todos.ts';

const RECENT_KEPT = 64;
const MAX_TYPED_KEPT = 100;
const COMMITTED = [FILE_INDEX, FOLDER_INDEX, MANIFEST_FILE, CHECKLIST_FILE];

function signatureOf(run: Run): string {
  return COMMITTED.map((name) => {
    const stats = statSync(runFile(run, name), { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`;
  }).join();
}

export function manifestRow(set: EntrySet, entry: Entry): string {
  return manifestLine(entry, set.byPath(parentOf(entry.path) ?? '')?.targets[0] ?? '');
}

function lineFiles(run: Run, set: EntrySet): Record<'files' | 'folders' | 'manifest' | 'checklist', LineFile> {
  const indexHeader = `${INDEX_COLUMNS.join('\t')}\n`;
  return {
    files: new LineFile(runFile(run, FILE_INDEX), indexHeader, set.files, indexLine, true),
    folders: new LineFile(runFile(run, FOLDER_INDEX), indexHeader, set.folders, indexLine, true),
    manifest: new LineFile(
      runFile(run, MANIFEST_FILE),
      `${MANIFEST_COLUMNS.join('\t')}\n`,
      set.files,
      (entry) => manifestRow(set, entry),
      false,
    ),
    checklist: new LineFile(runFile(run, CHECKLIST_FILE), '', set.entries, checklistLine, false),
  };
}

function respell(run: Run, entry: Entry, fileName: string): Entry {
  const path = pathOfRow(run, entry.id, entry.path, fileName);
  if (path === entry.path) return entry;
  const form = path === path.normalize('NFC') ? 'NFC' : 'NFD';
  return { ...entry, path, targets: entry.targets.map((target) => target.normalize(form)) };
}

/** The record, and the paths that someone marked `[x]` by hand. */
function load(run: Run): { set: EntrySet; typed: string[] } {
  const indexes = [FILE_INDEX, FOLDER_INDEX].flatMap((name) => {
    const [text, fileName] = [readExactText(runFile(run, name)), `${run.root}/${name}`];
    if (text === null) return [];
    const { entries, forged } = parseIndex(text, fileName);
    return { entries: entries.map((entry) => respell(run, entry, fileName)), forged };
  });
  const set = new EntrySet(indexes.flatMap(({ entries }) => entries));
  const shown = parseChecklist(readText(runFile(run, CHECKLIST_FILE)) ?? '');
  const typed = [...set.open, ...set.provisional].filter(({ path }) => shown.get(listedPath(path)) === '[x]');
  return { set, typed: [...indexes.flatMap(({ forged }) => forged), ...typed.map(({ path }) => path)] };
}

export class RunState {
  private files: ReturnType<typeof lineFiles>;
  /** Every committed file is known to be as this process would write it. */
  private isRendered = false;
  private todosAreBehind = false;

  constructor(
    public run: Run,
    public set: EntrySet,
    public runtime: Runtime,
  ) {
    this.files = lineFiles(run, set);
  }

  get claims(): Claim[] {
    return this.runtime.claims;
  }

  dropClaims(ended: (claim: Claim) => boolean): void {
    this.runtime.claims = this.claims.filter((claim) => !ended(claim));
  }

  /** Saved at once, since a kill may come before `flush`. */
  private saveDrafts(entries: readonly Entry[], prefix: string): void {
    for (const { id, targets } of entries) this.runtime.drafts[id] = prefix + artifactHash(this.run, targets);
    writeRuntime(runtimeDir(this.run), this.runtime);
  }

  /** Notes that the artifact on disk is a worker's, so that a later change to it shows as a person's. */
  noteDraft(entry: Entry): void {
    this.saveDrafts(this.set.sharing(entry), '');
  }

  /** Call it before stoa or a worker writes these artifacts. */
  beginDrafts(entries: Entry[]): void {
    this.saveDrafts(entries, IN_PROGRESS);
  }

  /** Applies what other processes did meanwhile. False if that takes a fresh reading. */
  catchUp(runtime: Runtime): boolean {
    const behind = runtime.changes - this.runtime.changes;
    if (runtime.epoch !== this.runtime.epoch || behind < 0 || behind > runtime.recent.length) return false;
    for (const [id, progress] of runtime.recent.slice(runtime.recent.length - behind)) {
      const entry = this.set.byId(id);
      if (entry) this.set.apply(entry, progress);
    }
    this.runtime = runtime;
    return true;
  }

  private render(): void {
    for (const file of Object.values(this.files)) file.write();
    this.isRendered = true;
    this.todosAreBehind = true;
  }

  /** The record first, so that a kill leaves only views behind, which the next change renders again. */
  save(entry: Entry, progress: Progress): void {
    this.set.apply(entry, progress);
    this.runtime.changes++;
    this.runtime.recent = [...this.runtime.recent.slice(1 - RECENT_KEPT), [entry.id, progress]];
    if (this.isRendered) this.updateLines(entry);
    else this.render();
    showMark(this.run, entry);
  }

  private updateLines(entry: Entry): void {
    const position = this.set.positionOf(entry);
    const fileCount = this.set.files.length;
    if (position < fileCount) {
      this.files.files.update(position);
      this.files.manifest.update(position);
    } else this.files.folders.update(position - fileCount);
    this.files.checklist.update(position);
    this.todosAreBehind = true;
  }

  /** Takes the entries of a new lock. */
  replace(set: EntrySet): void {
    this.set = set;
    this.files = lineFiles(this.run, set);
    Object.assign(this.runtime, { epoch: randomId(), changes: 0, recent: [] });
    this.render();
  }

  flush(): void {
    const { runtime, set } = this;
    this.dropClaims(({ entryId }) => set.byId(entryId)?.mark !== '[ ]');
    for (const id of Object.keys(runtime.drafts)) if (set.byId(id)?.mark !== '[ ]') delete runtime.drafts[id];
    runtime.typed = runtime.typed.filter((path) => (set.byPath(path)?.mark ?? '[x]') !== '[x]');
    runtime.signature = signatureOf(this.run);
    writeRuntime(runtimeDir(this.run), runtime);
    if (this.todosAreBehind) writeTodos(this.run, set);
    this.todosAreBehind = false;
  }
}

const remembered = new Map<string, RunState>();

function openRunState(run: Run): RunState {
  const runtime = readRuntime(runtimeDir(run));
  const isAsLeft = runtime.signature === signatureOf(run);
  const known = remembered.get(runFile(run, ''));
  if (isAsLeft && known?.catchUp(runtime)) return Object.assign(known, { run });
  const { set, typed } = load(run);
  if (!isAsLeft) Object.assign(runtime, { epoch: randomId(), changes: 0, recent: [] });
  runtime.typed = [...new Set([...runtime.typed, ...typed])].slice(0, MAX_TYPED_KEPT);
  return new RunState(run, set, runtime);
}

/** Runs `work` with the run locked. Not re-entrant. */
export function withRunState<T>(run: Run, work: (state: RunState) => T | Promise<T>): Promise<T> {
  // The lock lies beside the run's private folder, which cleanup removes.
  return withLock(openStore(run.project, 'learn', run.id), async () => {
    const state = openRunState(run);
    const { epoch, changes } = state.runtime;
    remembered.set(runFile(run, ''), state);
    try {
      const result = await work(state);
      state.flush();
      return result;
    } catch (error) {
      // After a failure such as a full disk, memory may be ahead of the files.
      if (state.runtime.epoch !== epoch || state.runtime.changes !== changes) remembered.delete(runFile(run, ''));
      throw error;
    }
  });
}

/** For reading. In a clone where nobody has worked it takes no lock, and so writes nothing. */
export function viewRunState<T>(run: Run, read: (state: RunState) => T | Promise<T>): Promise<T> {
  return existsSync(runtimeDir(run)) ? withRunState(run, read) : Promise.resolve(read(openRunState(run)));
}

/** The entries as the committed files now hold them. */
export function readEntries(run: Run): EntrySet {
  return load(run).set;
}

/** Forgets claims, logs and workspaces. The committed files suffice to go on. */
export function removeRuntime(run: Run): Promise<void> {
  return withLock(openStore(run.project, 'learn', run.id), () =>
    rmSync(runtimeDir(run), { recursive: true, force: true }),
  );
}
