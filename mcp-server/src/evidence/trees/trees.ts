// Saved working trees, in a git object store of stoa's own. No filter, hook or setting of the user or of the
// repository applies to it, so what is saved is the bytes on disk and saving runs no program but git.
import { chmodSync, existsSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { writeAtomic } from '../../platform/files.ts';
import { type GitOptions, gitBytes, splitObjects } from '../../platform/git.ts';
import { sha256 } from '../../platform/hash.ts';
import { withLock } from '../../platform/lock.ts';
import type { Project } from '../../platform/project.ts';
import { stagingPath } from '../../platform/staging.ts';
import { defineStore } from '../../workflow/store.ts';
import { currentBranch } from '../../workflow/tree.ts';
import { type LeftOut, type Listing, listFilesIn, listWorkingTree } from './listing.ts';
import { joinNames, splitNames } from './names.ts';

export interface Change {
  path: string;
  change: 'added' | 'modified' | 'deleted' | 'renamed';
  /** Its earlier path, if it was renamed. */
  from?: string;
}

export interface TreeEntry {
  mode: string;
  id: string;
}

/** By path: new content, the file as another saved tree has it (or lacks it), or null to delete it. */
export type FileChanges = Record<string, string | Buffer | { tree: string } | null>;

const circumstances = z.object({
  /** The branches that were checked out when this tree was saved. */
  branches: z.array(z.string()),
  /** Files and folders that were ignored, out of view or someone else's. */
  unseen: z.array(z.string()),
  /** The permissions of files that were private or read-only, which git does not keep. */
  modes: z.record(z.string(), z.number()),
});
const circumstancesStore = defineStore(circumstances);
export type Circumstances = z.output<typeof circumstances>;

const MAX_FILES = 200_000;
const LISTINGS_KEPT = 4;
const CHANGES: Record<string, Change['change']> = { A: 'added', D: 'deleted', R: 'renamed' };
const NO_SETTINGS = {
  HOME: undefined,
  XDG_CONFIG_HOME: undefined,
  GIT_CONFIG_GLOBAL: undefined,
  GIT_CONFIG_NOSYSTEM: '1',
};

export class Trees {
  /** What the last `save` could not hold. Tell the user. */
  leftOut: LeftOut[] = [];
  private readonly index: string;
  private readonly listed = new Map<string, ReadonlyMap<string, TreeEntry>>();

  /** Several worktrees may share one `folder`, and each can then read and restore what the others saved. */
  constructor(
    readonly project: Project,
    readonly folder: string,
  ) {
    this.index = join(folder, `index-${sha256(project.root).slice(0, 12)}`);
  }

  /** Runs git on the store, by default with the project as its working tree. */
  git(
    args: string[],
    input?: GitOptions['input'],
    { root = this.project.root, index = this.index, env: extra = {} } = {},
  ): Promise<Buffer> {
    const env = { ...NO_SETTINGS, ...extra, GIT_DIR: this.folder, GIT_WORK_TREE: root, GIT_INDEX_FILE: index };
    return gitBytes(root, args, { input, env: { ...env, GIT_LITERAL_PATHSPECS: '1' } });
  }

  private async create(): Promise<void> {
    const { simpleGit } = await import('simple-git');
    const staging = stagingPath(dirname(this.folder));
    writeAtomic(join(staging, 'info', 'attributes'), '* -text -filter -ident -working-tree-encoding !diff\n');
    writeAtomic(join(staging, 'info', 'exclude'), 'node_modules/\n.venv/\n__pycache__/\n');
    try {
      // The store holds copies of private files.
      chmodSync(staging, 0o700);
      const { PATH = '', SYSTEMROOT = '' } = process.env;
      if (!(await simpleGit().version()).installed) throw new Refusal('git is not installed');
      await simpleGit(staging).env({ PATH, SYSTEMROOT }).init(true);
      renameSync(staging, this.folder);
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }

  /** What the working tree holds now. */
  async list(): Promise<Listing> {
    if (!existsSync(this.folder)) await this.create();
    const { root, gitDir } = this.project;
    const listWithoutRepository = (options: string[]): Promise<Buffer> =>
      this.git(['ls-files', ...options], undefined, { index: join(this.folder, 'no-index') });
    return listWorkingTree(root, gitDir ? listFilesIn(root) : listWithoutRepository);
  }

  /** Saves the working tree, untracked files too, and returns its id. */
  async save(listed?: Listing): Promise<string> {
    const listing = listed ?? (await this.list());
    const { files } = listing;
    if (files.size > MAX_FILES) throw new Refusal('the project has more than 200,000 files');
    return withLock(`${this.index}-use`, async () => {
      // Under the lock, git's own lock file can only have been left by a kill.
      rmSync(`${this.index}.lock`, { force: true });
      const indexed = async (): Promise<Set<string>> => new Set(splitNames(await this.git(['ls-files', '-z'])));
      const before = await indexed();
      const gone = [...before].filter((path) => !files.has(path));
      if (gone.length > 0) await this.git(['update-index', '--force-remove', '-z', '--stdin'], joinNames(gone));
      await this.git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], joinNames(files.keys()));
      const saved = before.size - gone.length === files.size ? before : await indexed();
      const refused = [...files.keys()].filter((path) => !saved.has(path));
      this.leftOut = [...listing.leftOut, ...refused.map((path) => ({ path, reason: 'git does not take its name' }))];
      const tree = (await this.git(['write-tree'])).toString().trim();
      this.remember(tree, listing);
      return tree;
    });
  }

  private remember(tree: string, { files, ignored, absent, worktrees }: Listing): void {
    const known = this.circumstancesOf(tree);
    const restricted = [...files].filter(([, stat]) => stat.isFile() && (stat.mode & 0o244) !== 0o244);
    const unseen = [...ignored, ...absent, ...worktrees, ...this.leftOut.map(({ path }) => path)];
    const now = {
      branches: [...new Set([...(known?.branches ?? []), currentBranch(this.project)])],
      unseen: [...new Set([...(known?.unseen ?? []), ...unseen])],
      modes: { ...known?.modes, ...Object.fromEntries(restricted.map(([path, { mode }]) => [path, mode & 0o777])) },
    };
    if (JSON.stringify(now) !== JSON.stringify(known)) circumstancesStore.write(this.circumstancesPath(tree), now);
  }

  private circumstancesPath(tree: string): string {
    return join(this.folder, 'circumstances', `${tree}.json`);
  }

  /** Undefined for a tree that `edit` made, or that version 0.1 saved. */
  circumstancesOf(tree: string): Circumstances | undefined {
    return circumstancesStore.read(this.circumstancesPath(tree));
  }

  async files(tree: string): Promise<ReadonlyMap<string, TreeEntry>> {
    const known = this.listed.get(tree);
    if (known) return known;
    const files = new Map<string, TreeEntry>();
    for (const line of splitNames(await this.git(['ls-tree', '-r', '-z', tree]))) {
      const tab = line.indexOf('\t');
      files.set(line.slice(tab + 1), { mode: line.slice(0, 6), id: line.slice(12, tab) });
    }
    if (this.listed.size >= LISTINGS_KEPT) this.listed.clear();
    this.listed.set(tree, files);
    return files;
  }

  async changes(from: string, to: string, { renames = true } = {}): Promise<Change[]> {
    if (from === to) return [];
    const detection = renames ? '-M' : '--no-renames';
    const fields = splitNames(await this.git(['diff-tree', '-r', '-z', detection, '--name-status', from, to]));
    const changes: Change[] = [];
    for (let at = 0; at < fields.length; ) {
      const change = CHANGES[fields[at++]?.charAt(0) ?? ''] ?? 'modified';
      const from = change === 'renamed' ? fields[at++] : undefined;
      changes.push({ path: fields[at++] ?? '', change, from });
    }
    return changes;
  }

  /** A unified diff, of all files or of `paths`. */
  async diff(from: string, to: string, paths: string[] = []): Promise<string> {
    return (await this.git(['diff-tree', '-r', '-p', '-M', '--no-ext-diff', from, to, '--', ...paths])).toString();
  }

  /** The content of those of `paths` that the tree has. */
  async read(tree: string, paths: string[]): Promise<Map<string, Buffer>> {
    const contents = new Map<string, Buffer>();
    if (paths.length === 0) return contents;
    const entries = await this.files(tree);
    const present = paths.filter((path) => entries.has(path));
    const output = await this.git(
      ['cat-file', '--batch'],
      present.map((path) => `${entries.get(path)?.id}\n`).join(''),
    );
    for (const [at, content] of splitObjects(output).entries()) if (content) contents.set(present[at] ?? '', content);
    return contents;
  }

  /** Runs `work` with an index of its own that holds `tree`. */
  async withIndexOf<T>(tree: string, work: (index: string) => Promise<T>): Promise<T> {
    const index = stagingPath(this.folder);
    try {
      await this.git(['read-tree', tree], undefined, { index });
      return await work(index);
    } finally {
      rmSync(index, { force: true });
    }
  }

  /** Saves `tree` with some files changed, and returns the new tree's id. The working tree is not touched. */
  async edit(tree: string, changes: FileChanges): Promise<string> {
    if (Object.keys(changes).length === 0) return tree;
    const entryIn = async (id: string, path: string): Promise<TreeEntry | undefined> =>
      (await this.files(id)).get(path);
    const entryFor = async (path: string, change: FileChanges[string]): Promise<TreeEntry | undefined> => {
      if (change === null) return undefined;
      if (typeof change !== 'string' && 'tree' in change) return entryIn(change.tree, path);
      const id = (await this.git(['hash-object', '-w', '--stdin'], change)).toString().trim();
      return { id, mode: (await entryIn(tree, path))?.mode === '100755' ? '100755' : '100644' };
    };
    const lines: string[] = [];
    for (const [path, change] of Object.entries(changes)) {
      const { mode, id } = (await entryFor(path, change)) ?? { mode: '0', id: '0'.repeat(tree.length) };
      lines.push(`${mode} ${id}\t${path}`);
    }
    return this.withIndexOf(tree, async (index) => {
      await this.git(['update-index', '--add', '--replace', '-z', '--index-info'], joinNames(lines), { index });
      return (await this.git(['write-tree'], undefined, { index })).toString().trim();
    });
  }
}
