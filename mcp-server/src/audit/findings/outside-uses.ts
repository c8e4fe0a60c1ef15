// When one folder of a repository is audited, its callers may lie outside it, where the import graph does not reach.

import { basename, posix } from 'node:path';
import { testKindOf } from '../../code/index.ts';
import { splitNul, tryGit } from '../../platform/git.ts';
import { relativeTo } from '../../platform/paths.ts';
import { findProject } from '../../platform/project.ts';

const NOT_PRODUCT = ['**/*.md', '**/audit-reports/**'];

/** The repository's other files that name both the folder and `symbol`, or, with no symbol, `file`. */
export async function usersOutside(root: string, file: string, symbol?: string): Promise<string[]> {
  const top = findProject(root).root;
  const folder = relativeTo(top, root);
  if (top === root) return [];
  const name = symbol?.split(/\.|::/).at(-1) || posix.parse(file).name;
  const search = ['grep', '-lzIwF', '--untracked', '--all-match', '-e', basename(root), '-e', name];
  const leftOut = [`:(exclude,literal)${folder}`, ...NOT_PRODUCT.map((glob) => `:(exclude,glob)${glob}`)];
  return splitNul((await tryGit(top, [...search, '--', ...leftOut])) ?? '').filter((path) => !testKindOf(path));
}
