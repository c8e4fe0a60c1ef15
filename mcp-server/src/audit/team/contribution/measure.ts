import { findReachability, loadCodebase } from '../../../code/index.ts';
import { Refusal } from '../../../platform/errors.ts';
import { GitFailure } from '../../../platform/git.ts';
import { sum } from '../../../platform/numbers.ts';
import { oneLine, printable } from '../../../platform/text.ts';
import type { ContributionSection } from '../../model/schema/contribution.ts';
import { attributeFiles, readSources, type Work } from '../blame/attribution.ts';
import { countRewrites } from '../blame/rewrites.ts';
import { countLines } from './line-counts.ts';
import { contributionSection } from './section.ts';

/** What share of the working product each contributor wrote. `entryPoints` are added to those that are found. */
export async function measureContribution(
  root: string,
  entryPoints: string[],
  work: Work,
): Promise<ContributionSection> {
  const sources = await readSources(root, work);
  const { team, listing, ignored, warnings } = sources;
  if (team.history.head === null) {
    throw new Refusal(`${root} has no git history, and contribution is measured from one. Give a folder with commits.`);
  }
  // This figure alone needs the files that are long deleted, and no share depends on it.
  const withoutRewrites = (error: unknown): Map<string, number> => {
    if (!(error instanceof GitFailure)) throw error;
    warnings.push(`Rewritten lines are not counted: ${oneLine(printable(error.message))}`);
    return new Map();
  };
  // The three run side by side; when one fails, the others must not carry on behind its back.
  const failed = new AbortController();
  const signal = AbortSignal.any([work.signal, failed.signal]);
  try {
    const [reachability, files, rewritten] = await Promise.all([
      loadCodebase(root, { listing, signal }).then((codebase) => findReachability(codebase, { entryPoints })),
      attributeFiles(sources, { signal, progress: work.progress }),
      countRewrites(root, team, ignored, signal).catch(withoutRewrites),
    ]);
    const entries = [...new Set(reachability.entryPoints.map(({ file }) => file))];
    return contributionSection({
      team,
      counts: countLines(files, reachability),
      assistedLines: sum(files, (file) => file.assistedLines),
      rewritten,
      entryPoints: entries,
      warnings,
    });
  } catch (error) {
    failed.abort();
    throw error;
  }
}
