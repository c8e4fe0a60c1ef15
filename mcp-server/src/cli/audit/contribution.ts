import type { Command } from 'commander';
import type { ContributionSection } from '../../audit/model/schema/contribution.ts';
import { words } from '../../audit/report/document.ts';
import { openTarget } from '../../audit/tools/target.ts';
import { oneLine, plural, printable, someOf, truncate, withCommas } from '../../platform/text.ts';
import { withContext } from '../context.ts';
import { paint, print, printJson, table } from '../output.ts';

interface Options {
  entry?: string[];
  all?: boolean;
  json?: boolean;
}

const SHOWN = 20;
const BAR_WIDTH = 16;

function bar(percent: number): string {
  const eighths = Math.round((percent / 100) * BAR_WIDTH * 8);
  return paint('cyan', '█'.repeat(Math.floor(eighths / 8)) + (' ▏▎▍▌▋▊▉'[eighths % 8] ?? '').trim());
}

function show(section: ContributionSection, all: boolean): void {
  const { agent_contributions: shares, entry_points: entries, set_apart = [], warnings = [] } = section;
  const shown = all ? shares : shares.slice(0, SHOWN);
  const share = (percent: number, title: string): string =>
    `${percent.toFixed(1)}%`.padStart(Math.max(title.length, 6));
  print(`${paint('bold', words(section.verdict))}: ${section.verdict_detail}\n`);
  print(
    table(
      ['Inferred contributor', 'Effective', '', ' Blame', 'Commits', 'Reachable', 'Orphaned', 'Rewritten'],
      shown.map((one) => [
        truncate(one.agent_label, 32),
        share(one.effective_pct, 'Effective'),
        bar(one.effective_pct),
        share(one.blame_pct, 'Blame'),
        share(one.activity_pct, 'Commits'),
        one.reachable_lines ?? 0,
        one.orphaned_lines ?? 0,
        one.rewritten_by_others ?? 'unknown',
      ]),
    ),
  );
  if (shown.length < shares.length) print(paint('dim', `and ${shares.length - shown.length} more (--all lists them)`));

  const lines = [section.reachable_lines_total, section.orphaned_lines_total, section.not_analysed_lines_total ?? 0];
  const [reachable, orphaned, unknown] = lines.map((count) => withCommas(count));
  const apart = set_apart.map(({ label, blamed_lines }) => `${label} (${plural(blamed_lines, 'line')})`);
  print(`\nProduct lines: ${reachable} reachable, ${orphaned} orphaned, ${unknown} not analysed`);
  print(`Entry points: ${oneLine(printable(someOf(entries, all ? Infinity : 5))) || 'none found'}`);
  print(`Multi-agency effective: ${section.multi_agency_effective ? 'yes' : 'no'}`);
  if (apart.length > 0) print(`Set apart: ${someOf(apart)}`);
  for (const warning of warnings) print(paint('yellow', `Warning: ${warning}`));
}

export function register(audit: Command): void {
  audit
    .command('contribution')
    .description('say what share of the working product each contributor wrote')
    .argument('[path]', 'the project', '.')
    .option(
      '--entry <file>',
      'add an entry point or a glob of them; may be repeated',
      (file: string, files: string[] = []) => [...files, file],
    )
    .option('--all', `list every contributor, not the first ${SHOWN}`)
    .option('--json', "print the report's contribution_distribution section")
    .action(async (path: string, { entry = [], all = false, json }: Options) => {
      const { measureContribution } = await import('../../audit/team/contribution/measure.ts');
      const section = await withContext((context) =>
        measureContribution(openTarget(context, path).root, entry, context),
      );
      if (json) printJson(section);
      else show(section, all);
    });
}
