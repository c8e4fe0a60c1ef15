import { sum } from '../../../platform/numbers.ts';
import { plural, someOf, withCommas, words } from '../../../platform/text.ts';
import type { Blocks } from '../../../view/blocks.ts';
import type { BarChart } from '../../../view/charts/model.ts';
import type { Inline, Tone } from '../../../view/inline.ts';
import type { ContributionSection } from '../../model/schema/contribution.ts';
import type { Section } from './section.ts';

type Share = ContributionSection['agent_contributions'][number];

const TONES: Record<ContributionSection['verdict'], Tone> = {
  balanced: 'good',
  complementary: 'good',
  lopsided: 'warn',
  single_author_product: 'bad',
};
const MEASURES = [
  { key: 'effective_pct', name: 'of the working product', tone: 'accent' },
  { key: 'blame_pct', name: 'of all lines', tone: 'muted' },
  { key: 'activity_pct', name: 'of commits', tone: 'warn' },
] as const;
const CHARTED = 12;
const TABLED = 25;
const LISTED_ENTRY_POINTS = 12;

const amount = (lines: number | undefined): string => (lines === undefined ? '' : withCommas(lines));

/** A small team is shown whole; of a crowd, those with a hundredth of something. */
function tabled(shares: Share[]): Share[] {
  if (shares.length <= CHARTED) return shares;
  return shares.filter((share, rank) => rank === 0 || MEASURES.some(({ key }) => share[key] >= 1)).slice(0, TABLED);
}

function bars(shares: Share[]): BarChart {
  return {
    chart: 'bars',
    max: 100,
    legend: MEASURES.map(({ name, tone }) => ({ name: `Share ${name}`, tone })),
    rows: shares.map((share) => ({
      label: share.agent_label,
      value: share.effective_pct,
      text: `${share.effective_pct}%`,
      others: MEASURES.slice(1).map(({ key, tone }) => ({ value: share[key], tone })),
      tip: `${share.agent_label}: ${MEASURES.map(({ key, name }) => `${share[key]}% ${name}`).join(', ')}`,
    })),
  };
}

function shareRow(share: Share): Inline[] {
  const { product_code_pct, test_code_pct, infrastructure_pct, documentation_pct } =
    share.contribution_categories ?? {};
  const mix = Object.entries({
    product: product_code_pct,
    tests: test_code_pct,
    infrastructure: infrastructure_pct,
    docs: documentation_pct,
  });
  return [
    share.agent_label,
    ...MEASURES.map(({ key }) => `${share[key]}%`),
    ...[share.reachable_lines, share.orphaned_lines, share.rewritten_by_others].map(amount),
    mix.flatMap(([name, part]) => (part ? `${part}% ${name}` : [])).join(', '),
  ];
}

function footing(section: ContributionSection): Inline[] {
  const { entry_points: entries, set_apart = [], not_analysed_lines_total: unknown } = section;
  const shown = tabled(section.agent_contributions);
  const rest = section.agent_contributions.filter((share) => !shown.includes(share));
  const apart = set_apart
    .filter(({ blamed_lines }) => blamed_lines > 0)
    .map(({ label, blamed_lines }) => `${label} (${plural(blamed_lines, 'line')})`);
  return [
    rest.length > 0 &&
      `${plural(rest.length, 'more contributor')}, listed in the JSON, wrote ${sum(rest, (share) => share.effective_pct).toFixed(0)}% of the working product.`,
    `Product code: ${plural(section.reachable_lines_total, 'line')} reachable, ${amount(section.orphaned_lines_total)} orphaned${unknown ? `, ${amount(unknown)} not analysed` : ''}.`,
    [
      entries.length > 0 ? 'Entry points: ' : 'No entry point was found.',
      entries.slice(0, LISTED_ENTRY_POINTS).map((file, index) => [index > 0 && ', ', { code: file }]),
      entries.length > LISTED_ENTRY_POINTS && ` and ${entries.length - LISTED_ENTRY_POINTS} more`,
    ],
    section.agent_assistance?.summary,
    apart.length > 0 && `Set apart, and in no share: ${someOf(apart)}.`,
  ].filter(Boolean);
}

export const contributionSection: Section = {
  title: 'Contribution Distribution',
  blocks({ contribution_distribution: section, metadata }): Blocks {
    if (!section) return [];
    const { verdict, verdict_detail, multi_agency_effective: effective, agent_contributions: shares } = section;
    const multiAgency = effective
      ? 'Multi-agency was effective: two or more contributors each wrote over 10% of the product.'
      : 'Multi-agency was not effective: fewer than two contributors wrote over 10% of the product.';
    return [
      { paragraph: [{ badge: words(verdict), tone: TONES[verdict] }, verdict_detail && ` ${verdict_detail}`] },
      effective !== undefined && metadata.orchestration_system !== 'none' && { paragraph: multiAgency },
      ...(section.warnings ?? []).map((text) => ({ paragraph: [{ strong: 'Warning:' }, ` ${text}`] })),
      { only: ['html'], blocks: [bars(tabled(shares).slice(0, CHARTED))] },
      {
        table: [
          'Inferred contributor',
          'Effective',
          'Blame',
          'Activity',
          'Reachable',
          'Orphaned',
          'Rewritten',
          'Their lines are',
        ],
        rows: tabled(shares).map(shareRow),
      },
      { list: footing(section) },
    ];
  },
};
