import { groupBy } from '../../../platform/collections.ts';
import { plural, words } from '../../../platform/text.ts';
import type { Block, Blocks } from '../../../view/blocks.ts';
import { type Inline, prose, type Tone } from '../../../view/inline.ts';
import { type Listed, listedFindings } from '../../model/listed-findings.ts';
import { dimensionName } from '../../scoring/weights.ts';
import { findingLinks, place, type Section } from './section.ts';

const TONES: Record<Listed['severity'], Tone> = { critical: 'bad', major: 'warn', minor: 'muted', info: 'muted' };
export const MINI_FINDINGS = 5;

function card(finding: Listed): Block {
  const {
    id,
    severity,
    kind,
    status,
    contributor,
    description,
    excerpt,
    quote,
    line,
    spec,
    checks = [],
    mentions = [],
  } = finding;
  const about = [
    words(kind),
    status && words(status),
    contributor && `written by ${contributor}`,
    finding.can_recur && 'can recur',
  ];
  const notes: Inline[] = [
    spec && ['Held against ', place(spec), ': ', { code: spec.quote }],
    ...checks.map(prose),
    mentions.length > 0 && [
      'Mentioned, outside the product, at ',
      mentions.map((each, index) => [index > 0 && ', ', place(each)]),
    ],
  ].filter(Boolean);
  return {
    id,
    card: [
      {
        paragraph: [
          id && [{ strong: id }, ' '],
          { badge: severity, tone: TONES[severity] },
          ' ',
          place(finding),
          ` · ${about.filter(Boolean).join(' · ')}`,
        ],
      },
      { paragraph: prose(description) },
      excerpt
        ? { source: excerpt.text, firstLine: excerpt.first_line, markedLine: line }
        : quote !== undefined && { source: quote, firstLine: line },
      notes.length > 0 && { list: notes },
    ],
  };
}

function pointer(finding: Listed): Inline {
  return [finding.id && [findingLinks([finding.id]), ' '], place(finding), ': ', prose(finding.description)];
}

const isCritical = ({ severity }: Listed): boolean => severity === 'critical';

/** A finding is shown whole once: a critical one under Critical Issues, with a pointer wherever else it belongs. */
function cardsOf(findings: Listed[]): Blocks {
  const above = findings.filter(isCritical);
  return [above.length > 0 && { list: above.map(pointer) }, ...findings.filter((each) => !isCritical(each)).map(card)];
}

function orNone(blocks: Blocks): Blocks {
  return blocks.some(Boolean) ? blocks : [{ paragraph: 'None found.' }];
}

export const criticalSection: Section = {
  title: 'Critical Issues',
  blocks: (report) => orNone(listedFindings(report).filter(isCritical).map(card)),
};

export const ghostCodeSection: Section = {
  title: 'Ghost Code & Dead Weight',
  blocks: (report) => orNone(cardsOf(listedFindings(report).filter(({ kind }) => kind === 'ghost_code'))),
};

export const crossAgentSection: Section = {
  title: 'Cross-Agent Issues',
  blocks(report) {
    const blocks = cardsOf(listedFindings(report).filter(({ kind }) => kind === 'cross_agent'));
    return report.contributors.inferred_count > 1 ? orNone(blocks) : blocks;
  },
};

const hasOwnSection = (finding: Listed): boolean =>
  isCritical(finding) || ['ghost_code', 'cross_agent'].includes(finding.kind);

export const frontEndSection: Section = {
  title: 'Front-End Issues',
  blocks(report) {
    const findings = listedFindings(report).filter(({ front_end }) => front_end);
    const elsewhere = findings.filter(hasOwnSection);
    return [
      elsewhere.length > 0 && { list: elsewhere.map(pointer) },
      ...findings.filter((each) => !hasOwnSection(each)).map(card),
    ];
  },
};

export const otherFindingsSection: Section = {
  title: 'Other Findings',
  blocks(report) {
    const rest = listedFindings(report).filter((each) => !hasOwnSection(each) && !each.front_end);
    return [...groupBy(rest, ({ dimension }) => dimension ?? 'other')].flatMap(([key, own]) => [
      { heading: dimensionName(key) },
      ...own.map(card),
    ]);
  },
};

export const topFindingsSection: Section = {
  title: 'Top Findings',
  blocks(report) {
    const findings = listedFindings(report);
    const left = findings.length - MINI_FINDINGS;
    return orNone([
      ...findings.slice(0, MINI_FINDINGS).map(card),
      left > 0 && { paragraph: `The JSON report has ${plural(left, 'more finding')}.` },
    ]);
  },
};
