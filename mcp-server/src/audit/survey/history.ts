// What a survey says about the history. Reading a long one costs more than all the rest, and it seldom changes.
import { join } from 'node:path';
import { DiskCache } from '../../platform/cache.ts';
import { readText } from '../../platform/files.ts';
import { tryGit } from '../../platform/git.ts';
import { sha256 } from '../../platform/hash.ts';
import { findProject } from '../../platform/project.ts';
import { contributorsSection, FIRST_PAGE, readTeam, type Team } from '../team/contributors/index.ts';
import type { Survey } from './schema.ts';

export type HistorySummary = Pick<Survey, 'total_commits' | 'contributors'>;

export function summariseTeam(team: Team): HistorySummary {
  return { total_commits: team.history.commits.length, contributors: contributorsSection(team, FIRST_PAGE) };
}

/** Changes whenever the contributors could: with any ref, the depth of the clone, or `.mailmap`. */
async function historyKey(root: string): Promise<string | undefined> {
  const [refs, shallow] = await Promise.all([
    tryGit(root, ['show-ref', '--head']),
    tryGit(root, ['rev-parse', '--is-shallow-repository']),
  ]);
  // A shallow clone can be deepened with no ref moving, and is quick to read anyway.
  if (refs === null || shallow?.trim() !== 'false') return undefined;
  return sha256(`${refs}\0${readText(join(findProject(root).root, '.mailmap'))}`);
}

export async function summariseHistory(root: string, signal?: AbortSignal): Promise<HistorySummary> {
  const key = await historyKey(root);
  if (key === undefined) return summariseTeam(await readTeam(root, signal));
  const cache = new DiskCache<HistorySummary>(root, 'history');
  const known = cache.get(key);
  if (known) return known;
  const summary = summariseTeam(await readTeam(root, signal));
  cache.set(key, summary);
  cache.save();
  return summary;
}
