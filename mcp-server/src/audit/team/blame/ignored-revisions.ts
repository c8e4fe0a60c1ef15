import { join } from 'node:path';
import { readText } from '../../../platform/files.ts';
import { printable, someOf, truncate } from '../../../platform/text.ts';
import type { History } from '../contributors/history.ts';

const FILE_NAME = '.git-blame-ignore-revs';

export interface IgnoredRevisions {
  hashes: string[];
  warning?: string;
}

/** git would stop at a short hash or a byte order mark, so the file is read here. */
export function readIgnoredRevisions(root: string, { commits, prefix }: History): IgnoredRevisions {
  const text = readText(join(root, prefix.replace(/[^/]+/g, '..'), FILE_NAME)) ?? '';
  const hashes = new Set<string>();
  const unknown: string[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const word = line.replace(/#.*/, '').trim().toLowerCase();
    if (word === '') continue;
    const [commit, ...others] = word.length < 7 ? [] : commits.filter(({ hash }) => hash.startsWith(word));
    if (commit && others.length === 0) hashes.add(commit.hash);
    else unknown.push(`line ${index + 1}${/^[0-9a-f]+$/.test(word) ? ` (${truncate(printable(word), 11)})` : ''}`);
  }
  const warning = `${FILE_NAME} names no commit of this history at ${someOf(unknown, 3)}. The rest of it is honoured.`;
  return { hashes: [...hashes], ...(unknown.length > 0 && { warning }) };
}
