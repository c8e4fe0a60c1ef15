import { type Html, html } from '../../../platform/html.ts';
import { sum } from '../../../platform/numbers.ts';
import { plural, someOf, withCommas } from '../../../platform/text.ts';
import type { ContributionSection } from '../../model/schema/contribution.ts';
import { type Blocks, type Inline, type Section, type Tone, words } from '../document.ts';

type Share = ContributionSection['agent_contributions'][number];

const TONES: Record<ContributionSection['verdict'], Tone> = {
  balanced: 'good',
  complementary: 'good',
  lopsided: 'warn',
  single_author_product: 'bad',
};
const MEASURES = [
  { key: 'effective_pct', name: 'of the working product', colour: 'var(--accent)', height: 14 },
  { key: 'blame_pct', name: 'of all lines', colour: 'var(--muted)', height: 6 },
  { key: 'activity_pct', name: 'of commits', colour: 'var(--warn)', height: 6 },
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

function bars(shares: Share[]): Html {
  const legend = MEASURES.map(
    ({ name, colour }) =>
      html`<span style="margin-right:1.25rem;white-space:nowrap"><span style="display:inline-block;width:.7em;height:.7em;border-radius:2px;background:${colour}"></span> Share ${name}</span> `,
  );
  const rows = shares.map((share) => {
    const label = `${share.agent_label}: ${MEASURES.map(({ key, name }) => `${share[key]}% ${name}`).join(', ')}`;
    const drawn = MEASURES.map(
      ({ key, colour, height }) =>
        html`<div style="width:${share[key]}%;height:${height}px;border-radius:2px;background:${colour}"></div>`,
    );
    return html`<div style="overflow-wrap:anywhere">${share.agent_label}</div>
<div role="img" aria-label="${label}" title="${label}" style="display:grid;gap:2px;background:var(--panel)">${drawn}</div>
<strong style="text-align:right">${share.effective_pct}%</strong>`;
  });
  return html`<p class="muted" style="font-size:.85rem">${legend}</p>
<div style="display:grid;grid-template-columns:fit-content(35%) 1fr auto;gap:.6rem .9rem;align-items:center;margin-bottom:1.25rem">${rows}</div>`;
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
      { figure: bars(tabled(shares).slice(0, CHARTED)) },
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
