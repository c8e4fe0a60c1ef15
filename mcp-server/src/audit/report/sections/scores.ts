import type { Blocks } from '../../../view/blocks.ts';
import { type Inline, prose, type Tone } from '../../../view/inline.ts';
import type { Report } from '../../model/schema/report.ts';
import type { DimensionScore } from '../../model/schema/scores.ts';
import { dimensionName, dimensionsOf } from '../../scoring/weights.ts';
import { findingLinks, type Section } from './section.ts';
import { describeCaps } from './sentences.ts';

function dimensionsIn({ scores, metadata }: Report): [string, DimensionScore][] {
  const order: string[] = [...dimensionsOf(metadata.project_type), ...Object.keys(scores).sort()];
  return Object.entries(scores)
    .filter((entry): entry is [string, DimensionScore] => entry[0] !== 'weighted_total')
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
}

function toneOf(score: number): Tone {
  if (score >= 3.75) return 'good';
  return score >= 2.75 ? 'warn' : 'bad';
}

export function gradeBadge({ score, grade }: { score: number; grade: string }): Inline {
  return { badge: grade, tone: toneOf(score) };
}

function reasons({ justification, cited_findings = [], findings = [] }: DimensionScore): Inline {
  const measured = findings.flatMap(({ file, description }) =>
    file === undefined && description ? ` ${description.replace(/\.?$/, '.')}` : [],
  );
  return [
    prose(justification),
    cited_findings.length > 0 && [' (', findingLinks(cited_findings), ')'],
    measured.length > 0 && ' Measured:',
    measured,
  ];
}

function historyBlocks({ memory, metadata, scores }: Report): Blocks {
  const audits = [...(memory?.history ?? []), { ...metadata, score: scores.weighted_total.score }];
  const labels = audits.map(({ audit_date, commit }) => [audit_date, commit?.slice(0, 7)].filter(Boolean).join(' '));
  const series = [{ name: 'Weighted total', values: audits.map(({ score }) => score) }];
  return [audits.length > 1 && { chart: 'lines', title: 'Scores over time', labels, series, range: [1, 5] }];
}

export const scoresSection: Section = {
  title: 'Scores',
  blocks(report) {
    const dimensions = dimensionsIn(report);
    const total = report.scores.weighted_total;
    const revisions = dimensions.flatMap(([key, { revisions = [] }]) =>
      revisions.map(({ from, to, reason }) => `${dimensionName(key)} was revised from ${from} to ${to}: ${reason}`),
    );
    const bars = dimensions.map(([key, { score }]) => ({
      label: dimensionName(key),
      value: score,
      tone: toneOf(score),
    }));
    return [
      { only: ['html'], blocks: [{ chart: 'bars', rows: bars, max: 5 }] },
      {
        table: ['Dimension', 'Score', 'Grade', 'Weight', 'Why'],
        rows: [
          ...dimensions.map(([key, each]) => [
            dimensionName(key),
            each.score,
            gradeBadge(each),
            each.weight === undefined ? '' : `${(each.weight * 100).toFixed(1)}%`,
            reasons(each),
          ]),
          [{ strong: 'Weighted total' }, { strong: total.score.toFixed(2) }, gradeBadge(total), '100%', ''],
        ],
      },
      ...dimensions.map(
        ([key, { weight }]) =>
          weight === 0 && {
            paragraph: `The ${report.metadata.skill_lens} lens gives ${dimensionName(key)} no weight, so the total says nothing about it.`,
          },
      ),
      { list: [...describeCaps(report), ...revisions] },
      { only: ['html'], blocks: historyBlocks(report) },
    ];
  },
};
