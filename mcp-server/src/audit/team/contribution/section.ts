import { percent, sum } from '../../../platform/numbers.ts';
import { plural, withCommas } from '../../../platform/text.ts';
import type { ContributionSection } from '../../model/schema/contribution.ts';
import { agentsAmong, describeAssistance } from '../contributors/assistance.ts';
import { isOnePerson, type Team } from '../contributors/infer.ts';
import { type Account, allLines, emptyAccount, type LineCounts, productLines } from './line-counts.ts';
import { judgeShares } from './verdict.ts';

export interface Measurements {
  team: Team;
  counts: LineCounts;
  assistedLines: number;
  rewritten: Map<string, number>;
  entryPoints: string[];
  warnings: string[];
}

function assess(account: Account, rewritten: number): string {
  const parts: [number, string][] = [
    [account.reachable, 'reachable'],
    [account.orphaned, 'orphaned'],
    [account.unknown, 'of product code that was not analysed'],
    [account.test, 'of tests'],
    [account.infrastructure, 'of infrastructure'],
    [account.documentation, 'of documentation'],
  ];
  const listed = parts.filter(([lines]) => lines > 0).map(([lines, what]) => `${withCommas(lines)} ${what}`);
  const surviving =
    listed.length > 0 ? `${plural(allLines(account), 'surviving line')}: ${listed.join(', ')}.` : 'No surviving lines.';
  return rewritten > 0 ? `${surviving} Others rewrote ${plural(rewritten, 'line')}.` : surviving;
}

function assistance(
  { assisted, history }: Team,
  lines: number,
  committed: number,
): ContributionSection['agent_assistance'] {
  if (assisted.size === 0) return undefined;
  const linesPct = percent(lines, committed);
  return {
    agents: agentsAmong(assisted),
    commit_count: assisted.size,
    commits_total: history.commits.length,
    blamed_lines: lines,
    blame_pct: linesPct,
    summary: `${describeAssistance(assisted, history)}, and ${linesPct}% of today's lines come from such commits.`,
  };
}

function* caveats(total: Account, uncommitted: number): Iterable<string> {
  if (total.reachable === 0 && productLines(total) > 0) {
    yield 'No code is known to be reachable, so effective shares are of all product code. If the project is in an analysed language, name its entry points.';
  } else if (total.unknown > total.reachable) {
    yield `Effective shares cover ${percent(total.reachable, productLines(total))}% of the product code: ${plural(total.unknown, 'line')} could not be analysed.`;
  }
  if (uncommitted > 0) yield `Left out, as not committed: ${plural(uncommitted, 'line')}.`;
}

/** Shares are among the contributors: what bots and the orchestrator wrote is listed, and is in no total. */
export function contributionSection({
  team,
  counts,
  assistedLines,
  rewritten,
  entryPoints,
  warnings,
}: Measurements): ContributionSection {
  const accountOf = (owner: Parameters<LineCounts['get']>[0]): Account => counts.get(owner) ?? emptyAccount();
  const total = emptyAccount();
  for (const column of Object.keys(total) as (keyof Account)[]) {
    total[column] = sum(team.contributors, (contributor) => accountOf(contributor)[column]);
  }
  const effective = total.reachable > 0 ? ({ reachable }: Account): number => reachable : productLines;
  const commits = sum(team.contributors, (contributor) => contributor.commits.length);
  const ranked = team.contributors
    .map((contributor) => ({ ...contributor, account: accountOf(contributor) }))
    .sort((a, b) => effective(b.account) - effective(a.account) || allLines(b.account) - allLines(a.account));

  return {
    ...judgeShares(
      ranked.map(({ label, account }) => ({
        label,
        product: effective(account),
        tests: account.test,
        all: allLines(account),
      })),
    ),
    // One person with a coding agent is no team, whatever name the agent commits under.
    ...(isOnePerson(team) && { multi_agency_effective: false }),
    agent_assistance: assistance(
      team,
      assistedLines,
      sum([...counts], ([owner, own]) => (owner ? allLines(own) : 0)),
    ),
    effective_basis: total.reachable > 0 ? 'reachable_lines' : 'product_lines',
    entry_points: entryPoints,
    reachable_lines_total: total.reachable,
    orphaned_lines_total: total.orphaned,
    not_analysed_lines_total: total.unknown,
    blamed_lines_total: allLines(total),
    agent_contributions: ranked.map(({ label, account, commits: own }) => ({
      agent_label: label,
      effective_pct: percent(effective(account), effective(total)),
      activity_pct: percent(own.length, commits),
      blame_pct: percent(allLines(account), allLines(total)),
      reachable_lines: account.reachable,
      orphaned_lines: account.orphaned,
      not_analysed_lines: account.unknown,
      blamed_lines: allLines(account),
      rewritten_by_others: rewritten.get(label),
      assessment: assess(account, rewritten.get(label) ?? 0),
      contribution_categories: {
        product_code_pct: percent(productLines(account), allLines(account)),
        test_code_pct: percent(account.test, allLines(account)),
        infrastructure_pct: percent(account.infrastructure, allLines(account)),
        documentation_pct: percent(account.documentation, allLines(account)),
      },
    })),
    set_apart: team.setApart.map((apart) => ({
      label: apart.label,
      reason: apart.reason,
      commit_count: apart.commits.length,
      blamed_lines: allLines(accountOf(apart)),
    })),
    warnings: [...warnings, ...caveats(total, allLines(accountOf(undefined)))],
  };
}
