// Gives a copy of a project its installed packages and other ignored files, with nothing that leads back to the
// original. A plain link would not do: workspace links and editable installs would run the original's code, and
// pnpm, uv and cargo would rewrite the original's packages.
import * as fs from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { describeError, isDiskFull } from '../../platform/errors.ts';
import { isInside } from '../../platform/paths.ts';
import { escapeRegExp } from '../../platform/text.ts';
import type { LeftOut } from '../trees/listing.ts';

/** Caches can hide a change to the source, and every tool rebuilds its own. */
export const CACHE_NAME =
  /^(__pycache__|\.(pytest|mypy|ruff)_cache|\.cache|\.vite(-temp)?|\.turbo|\.nx|\.eslintcache|\.pnpm-task-run-state.*|.*\.tsbuildinfo)$/;
// Files in which installers record the project's path.
const NAMES_THE_PROJECT =
  /[\\/]((\.?bin|Scripts)[\\/][^\\/]+|[^\\/]+\.(pth|egg-link)|_+editable_[^\\/]*\.py|pyvenv\.cfg)$/;
const MAX_LAUNCHER_BYTES = 256 * 1024;
const MAX_COPIED_BYTES = 2 * 1024 ** 3;
// A hard link shares its content, so a write in the copy would reach the original. It is kept for the huge native
// libraries that make up most of some environments, which programs load and never edit.
const NATIVE_LIBRARY = /\.(so(\.\d+)*|dylib|dll)$/;
const MIN_LINKED_BYTES = 16 * 1024 ** 2;

export function isPackageFolder(folder: string): boolean {
  const marks = ['pyvenv.cfg', 'conda-meta'];
  return basename(folder) === 'node_modules' || marks.some((mark) => fs.existsSync(join(folder, mark)));
}

/** `text` with each mention of the folder `from` changed to `to`. */
export function replaceFolder(text: string, from: string, to: string): string {
  return text.replace(new RegExp(`(?<![\\w.-])${escapeRegExp(from)}(?![\\w.-])`, 'g'), () => to);
}

/** Where the copy of a link must point: into the copy if it led into the project, and else where it did. */
export function retarget(link: string, target: string, from: string, to: string): string {
  const real = resolve(dirname(link), target);
  if (!isInside(from, real)) return real;
  return real === target ? join(to, relative(from, real)) : target;
}

class Copier {
  copiedBytes = 0;
  private canLink = true;

  constructor(
    private readonly from: string,
    private readonly to: string,
    private readonly isSkipped: (path: string) => boolean,
  ) {}

  private file(source: string, target: string, depth: number | undefined): void {
    const { size, mode, atime, mtime } = fs.statSync(source);
    if (depth !== undefined && NAMES_THE_PROJECT.test(source) && size < MAX_LAUNCHER_BYTES) {
      const content = fs.readFileSync(source);
      const rewritten = content.includes(0) ? content : replaceFolder(content.toString(), this.from, this.to);
      fs.writeFileSync(target, rewritten, { mode });
      return;
    }
    if (this.canLink && depth !== undefined && size >= MIN_LINKED_BYTES && NATIVE_LIBRARY.test(source)) {
      try {
        fs.linkSync(source, target);
        return;
      } catch {
        this.canLink = false;
      }
    }
    if (depth === undefined) this.copiedBytes += size;
    if (this.copiedBytes > MAX_COPIED_BYTES) throw new Error('a trial takes at most 2 GiB of ignored files');
    fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
    // Build output must stay older than the sources, or make and cargo would not rebuild it.
    fs.utimesSync(target, atime, mtime);
  }

  /** `depth` counts the levels below a folder of packages, and is undefined outside one. */
  async copy(source: string, kind: fs.Stats | fs.Dirent, target: string, depth?: number): Promise<void> {
    if (depth === undefined && (this.isSkipped(source) || fs.lstatSync(target, { throwIfNoEntry: false })?.isFile()))
      return;
    const name = basename(source);
    if ((depth ?? 0) <= 1 && CACHE_NAME.test(name)) return;
    if (kind.isSymbolicLink()) {
      fs.symlinkSync(retarget(source, fs.readlinkSync(source), this.from, this.to), target, 'junction');
    } else if (kind.isFile()) this.file(source, target, depth);
    else if (kind.isDirectory() && (depth !== undefined || name !== '.git')) {
      const level = depth ?? (isPackageFolder(source) ? 0 : undefined);
      fs.mkdirSync(target, { recursive: true });
      for (const entry of fs.readdirSync(source, { withFileTypes: true })) {
        await this.copy(
          join(source, entry.name),
          entry,
          join(target, entry.name),
          level === undefined ? level : level + 1,
        );
      }
      await breathe();
    }
  }
}

/** Copies the ignored paths of `from` into `to`, except other worktrees. Returns those that had to be left out. */
export async function copyIgnoredFiles(
  from: string,
  to: string,
  { ignored, worktrees }: { ignored: string[]; worktrees: string[] },
): Promise<LeftOut[]> {
  const skipped = new Set(worktrees.map((path) => join(from, path)));
  const copier = new Copier(from, to, (path) => skipped.has(path));
  const leftOut: LeftOut[] = [];
  for (const path of ignored) {
    const [source, target, before] = [join(from, path), join(to, path), copier.copiedBytes];
    const existed = fs.lstatSync(target, { throwIfNoEntry: false });
    try {
      fs.mkdirSync(dirname(target), { recursive: true });
      if (!isInside(to, fs.realpathSync(existed ? target : dirname(target)))) throw new Error('a link is in its way');
      await copier.copy(source, fs.lstatSync(source), target);
    } catch (error) {
      if (isDiskFull(error)) throw error;
      if (!existed) fs.rmSync(target, { recursive: true, force: true });
      copier.copiedBytes = before;
      leftOut.push({ path, reason: describeError(error) });
    }
  }
  return leftOut;
}
