import { type Listing, listFiles, type ProjectFile } from '../../../code/index.ts';
import { Refusal } from '../../../platform/errors.ts';
import { GitFailure, tryGit } from '../../../platform/git.ts';
import { sum } from '../../../platform/numbers.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { SHALLOW_WARNING } from '../contributors/evidence.ts';
import { readTeam } from '../contributors/index.ts';
import type { Contributor, SetApart, Team } from '../contributors/infer.ts';
import { type Category, categoryOf } from './categories.ts';
import { readIgnoredRevisions } from './ignored-revisions.ts';
import { blameFiles } from './pool.ts';
import type { Runs } from './runs.ts';

export type Work = Pick<ToolContext, 'signal' | 'progress'>;

export interface AttributedFile {
  file: ProjectFile;
  category: Category;
  /** Undefined for lines that are not committed. */
  owners: Runs<Contributor | SetApart | undefined>;
  /** How many of its lines come from commits that were written with a coding agent. */
  assistedLines: number;
}

/** A project's files and its history, not yet joined. */
export interface Sources {
  root: string;
  team: Team;
  listing: Listing;
  /** Commits that blame looks past. */
  ignored: string[];
  warnings: string[];
}

export async function readSources(root: string, { signal, progress }: Work): Promise<Sources> {
  progress('Reading the history');
  const [team, listing] = await Promise.all([readTeam(root, signal), listFiles(root, { signal })]);
  if (team.history.refused) throw new Refusal(team.history.refused);
  const { hashes, warning } = readIgnoredRevisions(root, team.history);
  const warnings = [team.history.shallow && SHALLOW_WARNING, warning].filter((text) => typeof text === 'string');
  return { root, team, listing, ignored: hashes, warnings };
}

/** Names the cause when git fails because a partial clone lacks old versions of files. */
async function withWholeHistory<Result>(root: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    const partial = error instanceof GitFailure && (await tryGit(root, ['config', '--get-regexp', 'partialclone']));
    if (!partial) throw error;
    throw new Refusal(
      `${root} is a partial clone, and blame needs every old version. Clone it again without --filter.`,
    );
  }
}

/** Who wrote each line of each file that somebody is credited with. */
export async function attributeFiles(
  { root, team, listing, ignored }: Sources,
  { signal, progress }: Work,
): Promise<AttributedFile[]> {
  const files = listing.files.filter((file) => categoryOf(file.path, file));
  const onProgress = (done: number, total: number): void => progress('Blaming files', done, total);
  const blames = await withWholeHistory(root, blameFiles(root, team.history, ignored, files, { signal, onProgress }));
  return files.flatMap((file) => {
    const category = categoryOf(file.path, file);
    const blame = blames.get(file.path) ?? [[null, file.lines]];
    const owners = blame.map(([hash, length]): AttributedFile['owners'][0] => [team.owners.get(hash ?? ''), length]);
    const assistedLines = sum(blame, ([hash, length]) => (team.assisted.has(hash ?? '') ? length : 0));
    return category ? [{ file, category, owners, assistedLines }] : [];
  });
}
