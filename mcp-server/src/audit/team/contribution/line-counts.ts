// Blame joined to reachability: every line goes in one column of one owner's account.
import type { Reachability } from '../../../code/index.ts';
import { groupBy } from '../../../platform/collections.ts';
import type { AttributedFile } from '../blame/attribution.ts';
import { toLines } from '../blame/runs.ts';
import type { Contributor, SetApart } from '../contributors/infer.ts';

export interface Account {
  reachable: number;
  orphaned: number;
  /** Product code that is in another language, or of which it cannot be told whether it runs. */
  unknown: number;
  test: number;
  infrastructure: number;
  documentation: number;
}

/** Under `undefined` are the lines that are not committed. */
export type LineCounts = Map<Contributor | SetApart | undefined, Account>;

export function emptyAccount(): Account {
  return { reachable: 0, orphaned: 0, unknown: 0, test: 0, infrastructure: 0, documentation: 0 };
}

export function productLines({ reachable, orphaned, unknown }: Account): number {
  return reachable + orphaned + unknown;
}

export function allLines(account: Account): number {
  return productLines(account) + account.test + account.infrastructure + account.documentation;
}

export function countLines(
  files: AttributedFile[],
  reachability: Pick<Reachability, 'files' | 'unusedSymbols'>,
): LineCounts {
  const unusedIn = groupBy(reachability.unusedSymbols, ({ file }) => file);
  const counts: LineCounts = new Map();
  for (const { file, category, owners } of files) {
    const status = reachability.files.get(file.path)?.status;
    const ofProduct = status === 'reachable' || status === 'orphaned' ? status : 'unknown';
    const writers = toLines(owners);
    const columns = writers.map((): keyof Account => (category === 'product' ? ofProduct : category));
    if (category === 'product') {
      for (const { line, endLine } of unusedIn.get(file.path) ?? []) columns.fill('orphaned', line - 1, endLine);
    }
    for (const [index, column] of columns.entries()) {
      const account = counts.get(writers[index]) ?? emptyAccount();
      counts.set(writers[index], account);
      account[column]++;
    }
  }
  return counts;
}
