// Hooks load this in every session, so it starts no process and imports nothing heavy.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export interface Project {
  /** The top of the git worktree, or the folder itself outside git. */
  root: string;
  /** This worktree's own git directory; null outside git. */
  gitDir: string | null;
}

function gitDirAt(folder: string): string | null {
  const marker = join(folder, '.git');
  if (!existsSync(marker)) return null;
  const link = statSync(marker).isFile() ? /^gitdir: (.+?)\r?$/m.exec(readFileSync(marker, 'utf8'))?.[1] : marker;
  const gitDir = link && resolve(folder, link);
  return gitDir && existsSync(join(gitDir, 'HEAD')) ? gitDir : null;
}

/** The project around a folder. A folder that is gone stays itself, and never resolves to a parent's project. */
export function findProject(start: string): Project {
  if (!existsSync(start)) return { root: resolve(start), gitDir: null };
  const first = realpathSync.native(start);
  for (let folder = first; ; folder = dirname(folder)) {
    const gitDir = gitDirAt(folder);
    if (gitDir) return { root: folder, gitDir };
    if (dirname(folder) === folder) return { root: first, gitDir: null };
  }
}

/** The git directory that all worktrees of a repository share. */
export function commonGitDir(gitDir: string): string {
  const pointer = join(gitDir, 'commondir');
  return existsSync(pointer) ? resolve(gitDir, readFileSync(pointer, 'utf8').trim()) : gitDir;
}

/** Every worktree of the project's repository that still exists, the project itself first. */
export function worktreesOf(project: Project): Project[] {
  if (!project.gitDir) return [project];
  const common = commonGitDir(project.gitDir);
  const registry = join(common, 'worktrees');
  if (!existsSync(registry)) return [project];
  const linked = readdirSync(registry)
    .map((name) => join(registry, name, 'gitdir'))
    .filter(existsSync)
    .map((pointer) => dirname(resolve(dirname(pointer), readFileSync(pointer, 'utf8').trim())));
  const others = [dirname(common), ...linked]
    .map(findProject)
    .filter(({ root, gitDir }) => root !== project.root && gitDir !== null && commonGitDir(gitDir) === common);
  return [project, ...new Map(others.map((tree) => [tree.root, tree])).values()];
}
