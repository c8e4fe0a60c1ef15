import { testKindOf } from '../../../code/index.ts';
import { mostCommon } from '../../../platform/collections.ts';
import type { ContributorsSection } from '../../model/schema/contributors.ts';
import { weighEvidence, workedInParallel } from './evidence.ts';
import type { Commit } from './history.ts';
import type { Contributor, Team } from './infer.ts';

export interface ListLimits {
  contributors: number;
  /** Of each one's commits, task ids and files. The counts beside the lists are always whole. */
  entries: number;
}

const FOR_REPORT: ListLimits = { contributors: Infinity, entries: 200 };
/** Small enough for a tool's answer. */
export const FIRST_PAGE: ListLimits = { contributors: 20, entries: 5 };

const PROSE_PATH = /\.(md|mdx|rst|txt|adoc)$/i;

function phaseOfCommit({ subject, files }: Commit): string {
  if (/^(docs?|design)\b/i.test(subject) || (files.length > 0 && files.every((f) => PROSE_PATH.test(f))))
    return 'design';
  if (/^tests?\b/i.test(subject) || (files.length > 0 && files.every((f) => testKindOf(f)))) return 'test';
  return 'build';
}

/** `design`, `build` or `test`: what most of a contributor's commits were. */
export function phaseOf({ commits }: Contributor): string {
  return mostCommon(commits.map(phaseOfCommit))[0]?.[0] ?? 'build';
}

/** The most often changed first. */
export function filesTouched({ commits }: Contributor): string[] {
  return mostCommon(commits.flatMap(({ files }) => files)).map(([file]) => file);
}

export function shortHash({ hash }: Commit): string {
  return hash.slice(0, 10);
}

export function contributorsSection(team: Team, limits: ListLimits = FOR_REPORT): ContributorsSection {
  const { evidence, confidence } = weighEvidence(team);
  return {
    inferred_count: team.contributors.length,
    inference_evidence: evidence,
    inference_confidence: confidence,
    parallel_work_detected: workedInParallel(team),
    agent_assignments: team.contributors.slice(0, limits.contributors).map((contributor) => {
      const files = filesTouched(contributor);
      return {
        agent_label: contributor.label,
        agent_ids: contributor.agentIds.slice(0, limits.entries),
        task_ids: contributor.taskIds.slice(0, limits.entries),
        commits: contributor.commits.slice(0, limits.entries).map(shortHash),
        commit_count: contributor.commits.length,
        phase: phaseOf(contributor),
        files_touched: files.slice(0, limits.entries),
        file_count: files.length,
      };
    }),
  };
}
