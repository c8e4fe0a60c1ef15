// What is known of each contributor before anybody grades them.

import { groupBy } from '../../../platform/collections.ts';
import { sum } from '../../../platform/numbers.ts';
import { oneLine, printable, truncate } from '../../../platform/text.ts';
import { type AttributedFile, attributeFiles, readSources, type Work } from '../blame/attribution.ts';
import { toLines } from '../blame/runs.ts';
import { isContributor } from '../contributors/infer.ts';
import { filesTouched, phaseOf, shortHash } from '../contributors/section.ts';

export interface Place {
  file: string;
  line: number;
}

export interface ContributorFacts {
  agent_label: string;
  phase: string;
  task_ids: string[];
  commit_count: number;
  file_count: number;
  recent_commits: { hash: string; subject: string }[];
  /** Where most of their surviving lines are. */
  main_files: string[];
  surviving_lines: number;
  /** The findings on lines that they wrote. */
  finding_ids: string[];
  ghost_code_introduced: boolean;
}

const LISTED = 5;

function writersOf(files: AttributedFile[], places: Place[]): (string | undefined)[] {
  const byPath = new Map(files.map(({ file, owners }) => [file.path, owners]));
  return places.map(({ file, line }) => {
    const owner = toLines(byPath.get(file) ?? [])[line - 1];
    return isContributor(owner) ? owner.label : undefined;
  });
}

/** The label of whoever wrote each place. Undefined where no contributor did, or the file is generated or data. */
export async function whoWrote(root: string, places: Place[], work: Work): Promise<(string | undefined)[]> {
  return writersOf(await attributeFiles(await readSources(root, work), work), places);
}

/** The contributor with the most surviving lines comes first. */
export async function contributorFacts(
  root: string,
  findings: (Place & { id: string; kind: string })[],
  work: Work,
): Promise<{ contributors: ContributorFacts[]; unattributed_finding_ids: string[] }> {
  const sources = await readSources(root, work);
  const files = await attributeFiles(sources, work);
  const writers = writersOf(files, findings);
  const stretches = files.flatMap(({ file, owners }) => owners.map(([owner, lines]) => ({ owner, lines, file })));
  const byOwner = groupBy(stretches, ({ owner }) => owner);

  const contributors = sources.team.contributors.map((contributor): ContributorFacts => {
    const own = findings.filter((_, index) => writers[index] === contributor.label);
    const held = [...groupBy(byOwner.get(contributor) ?? [], ({ file }) => file.path)]
      .map(([path, parts]) => ({ path, lines: sum(parts, ({ lines }) => lines) }))
      .sort((a, b) => b.lines - a.lines);
    return {
      agent_label: contributor.label,
      phase: phaseOf(contributor),
      task_ids: contributor.taskIds.slice(0, LISTED),
      commit_count: contributor.commits.length,
      file_count: filesTouched(contributor).length,
      recent_commits: contributor.commits
        .slice(0, LISTED)
        .map((commit) => ({ hash: shortHash(commit), subject: truncate(oneLine(printable(commit.subject)), 120) })),
      main_files: held.slice(0, LISTED).map(({ path }) => path),
      surviving_lines: sum(held, ({ lines }) => lines),
      finding_ids: own.map(({ id }) => id),
      ghost_code_introduced: own.some(({ kind }) => kind === 'ghost_code'),
    };
  });
  return {
    contributors: contributors.sort((a, b) => b.surviving_lines - a.surviving_lines),
    unattributed_finding_ids: findings.filter((_, index) => !writers[index]).map(({ id }) => id),
  };
}
