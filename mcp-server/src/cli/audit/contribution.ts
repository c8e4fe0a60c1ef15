import type { Command } from 'commander';
import type { ContributionSection } from '../../audit/model/schema/contribution.ts';
import { openTarget } from '../../audit/tools/target.ts';
import { plural, someOf, truncate, withCommas, words } from '../../platform/text.ts';
import type { Blocks } from '../../view/blocks.ts';
import { withContext } from '../context.ts';
import { printJson } from '../output.ts';
import { show } from '../show.ts';

interface Options {
  entry?: string[];
  all?: boolean;
  json?: boolean;
}

const SHOWN = 20;
const WIDTH_FOR_BARS = 100;

function blocksOf(section: ContributionSection, all: boolean): Blocks {
  const { agent_contributions: shares, entry_points: entries, set_apart = [], warnings = [] } = section;
  const shown = all ? shares : shares.slice(0, SHOWN);
  const hasRoom = (process.stdout.columns || Infinity) >= WIDTH_FOR_BARS;
  const share = (percent: number): string => `${percent.toFixed(1)}%`;
  const lines = [section.reachable_lines_total, section.orphaned_lines_total, section.not_analysed_lines_total ?? 0];
  const [reachable, orphaned, unknown] = lines.map((count) => withCommas(count));
  const apart = set_apart.map(({ label, blamed_lines }) => `${label} (${plural(blamed_lines, 'line')})`);
  return [
    { paragraph: [{ strong: words(section.verdict) }, `: ${section.verdict_detail}`] },
    {
      table: [
        'Inferred contributor',
        'Effective',
        ...(hasRoom ? [''] : []),
        'Blame',
        'Commits',
        'Reachable',
        'Orphaned',
        'Rewritten',
      ],
      rows: shown.map((one) => [
        truncate(one.agent_label, 32),
        share(one.effective_pct),
        ...(hasRoom ? [{ meter: one.effective_pct / 100 }] : []),
        share(one.blame_pct),
        share(one.activity_pct),
        one.reachable_lines ?? 0,
        one.orphaned_lines ?? 0,
        one.rewritten_by_others ?? 'unknown',
      ]),
    },
    shown.length < shares.length && {
      paragraph: `and ${shares.length - shown.length} more (--all lists them)`,
      tone: 'muted',
    },
    {
      facts: [
        ['Product lines', `${reachable} reachable, ${orphaned} orphaned, ${unknown} not analysed`],
        ['Entry points', someOf(entries, all ? Infinity : 5) || 'none found'],
        section.agent_assistance && ['With an agent', section.agent_assistance.summary],
        ['Multi-agency effective', section.multi_agency_effective ? 'yes' : 'no'],
        apart.length > 0 && ['Set apart', someOf(apart)],
      ],
    },
    ...warnings.map((warning) => ({ paragraph: `Warning: ${warning}`, tone: 'warn' as const })),
  ];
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
      else show(blocksOf(section, all));
    });
}
