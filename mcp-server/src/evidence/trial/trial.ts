// Asks "what if?" of a project in a scratch copy, without touching the user's files.
import { mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { describeError, Refusal } from '../../platform/errors.ts';
import type { Project } from '../../platform/project.ts';
import { allEnded } from '../../platform/promises.ts';
import { oneLine } from '../../platform/text.ts';
import type { LeftOut } from '../trees/listing.ts';
import { onDisk } from '../trees/names.ts';
import { type FileChanges, Trees } from '../trees/trees.ts';
import { environmentOfCopy } from './environment.ts';
import { copyIgnoredFiles, replaceFolder, retarget } from './ignored-files.ts';
import { borrowRepository } from './repository.ts';
import { withScratchFolder } from './scratch.ts';

const ON_ALL_CORES = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'checkout.workers', GIT_CONFIG_VALUE_0: '0' };

/** No trial could be laid out. Its message is the cause, for an answer of "could not be verified". */
export class TrialUnavailable extends Refusal {}

export interface SavedTree {
  trees: Trees;
  tree: string;
}

export class Trial {
  /** The copy's top folder. */
  readonly root: string;
  /** Variables that every command in the trial needs. */
  readonly env: Record<string, string>;
  /** What the copy lacks. Name it when a control fails. */
  readonly leftOut: LeftOut[] = [];

  constructor(
    readonly source: SavedTree,
    private readonly scratch: string,
  ) {
    const { root } = source.trees.project;
    this.root = join(scratch, 'copy', basename(root));
    mkdirSync(this.root, { recursive: true });
    this.env = environmentOfCopy(root, this.root, join(scratch, 'python'));
  }

  private get place() {
    return { root: this.root, index: join(this.scratch, 'index'), env: ON_ALL_CORES };
  }

  /** The copy's counterpart of an absolute path in the project. */
  pathOf(original: string): string {
    return join(this.root, relative(this.source.trees.project.root, original));
  }

  /** A command with the project's absolute paths turned into the copy's. */
  translate(command: string): string {
    return replaceFolder(command, this.source.trees.project.root, this.root);
  }

  /** Makes the copy hold `tree` with `changes`. Only files that differ are written, and they get fresh times. */
  async reset(changes: FileChanges = {}, tree = this.source.tree): Promise<void> {
    const { trees } = this.source;
    const edited = await trees.edit(tree, changes);
    const [files] = await allEnded([
      trees.files(edited),
      trees.git(['read-tree', '--reset', '-u', edited], undefined, this.place),
    ]);
    for (const [path, { mode }] of files) if (mode === '120000') this.repointLink(path);
  }

  /** Takes away all that runs have left, such as the compiled form of a file that is gone, and copies afresh. */
  async renew(): Promise<void> {
    const { trees } = this.source;
    await trees.git(['clean', '-ffdxq'], undefined, this.place);
    const { ignored, worktrees } = await trees.list();
    await copyIgnoredFiles(trees.project.root, this.root, { ignored, worktrees });
  }

  /** Takes ignored files out of the copy. `reset` does not bring them back. */
  remove(ignored: string[]): void {
    for (const path of ignored) rmSync(onDisk(this.root, path), { force: true });
  }

  /** Copies ignored files and folders of the project in. */
  async copyIgnored(ignored: string[], worktrees: string[] = []): Promise<void> {
    this.leftOut.push(...(await copyIgnoredFiles(this.source.trees.project.root, this.root, { ignored, worktrees })));
  }

  private repointLink(path: string): void {
    if (process.platform === 'win32') return;
    const { root } = this.source.trees.project;
    const link = onDisk(this.root, path);
    const target = readlinkSync(link);
    const wanted = retarget(join(root, path), target, root, this.root);
    if (wanted === target) return;
    rmSync(link);
    symlinkSync(wanted, link);
  }
}

async function layOut(source: SavedTree | Project, changes: FileChanges, scratch: string): Promise<Trial> {
  const trees = 'trees' in source ? source.trees : new Trees(source, join(scratch, 'trees'));
  const listed = trees.list();
  const tree = 'trees' in source ? source.tree : await trees.save(await listed);
  const trial = new Trial({ trees, tree }, scratch);
  await allEnded([trial.reset(changes), borrowRepository(trees.project, trial.root), listed]);
  const listing = await listed;
  trial.leftOut.push(...listing.leftOut);
  await trial.copyIgnored(listing.ignored, listing.worktrees);
  return trial;
}

/**
 * Runs `work` on a scratch copy of a saved tree, or of a project as it is now, with `changes` made and the project's
 * installed packages in reach. The copy is removed afterwards, also after a kill. Throws `TrialUnavailable` if there
 * can be none. What happens in a trial proves nothing until its control holds: see `control.ts`.
 */
export async function withTrial<T>(
  source: SavedTree | Project,
  changes: FileChanges,
  work: (trial: Trial) => Promise<T>,
): Promise<T> {
  let isLaidOut = false;
  try {
    return await withScratchFolder(('trees' in source ? source.trees.project : source).root, async (scratch) => {
      const trial = await layOut(source, changes, scratch);
      isLaidOut = true;
      return work(trial);
    });
  } catch (error) {
    throw isLaidOut ? error : new TrialUnavailable(`no scratch copy could be made: ${oneLine(describeError(error))}`);
  }
}
