// Linters read .gitignore only inside a repository, and builds ask git for a version. So a trial gets a repository
// of its own that borrows the project's objects and has none of its settings, hooks or remotes.
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readText } from '../../platform/files.ts';
import { tryGit } from '../../platform/git.ts';
import type { Project } from '../../platform/project.ts';

const SHA256_CONFIG = '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n';

export async function borrowRepository({ root, gitDir }: Project, copy: string): Promise<void> {
  if (!gitDir) return;
  const common = resolve(gitDir, readText(join(gitDir, 'commondir'))?.trim() ?? '.');
  const place = (name: string): string => {
    const path = join(copy, '.git', name);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  };
  const [refs, head] = await Promise.all([
    tryGit(root, ['for-each-ref', '--format=%(objectname) %(refname)']),
    tryGit(root, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']),
  ]);
  const [commit = '', branch = 'refs/heads/main'] = head?.split('\n') ?? [];
  mkdirSync(place('refs'), { recursive: true });
  writeFileSync(place('HEAD'), branch === 'HEAD' ? `${commit}\n` : `ref: ${branch}\n`);
  writeFileSync(place('packed-refs'), refs ?? '');
  writeFileSync(place('config'), commit.length > 40 ? SHA256_CONFIG : '');
  writeFileSync(place('objects/info/alternates'), `${join(common, 'objects')}\n`);
  for (const [folder, name] of [
    [gitDir, 'index'],
    [common, 'info/exclude'],
    [common, 'shallow'],
  ] as const) {
    if (existsSync(join(folder, name))) copyFileSync(join(folder, name), place(name));
  }
}
