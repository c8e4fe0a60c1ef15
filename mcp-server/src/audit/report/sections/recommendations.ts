import { words } from '../../../platform/text.ts';
import { type Inline, prose } from '../../../view/inline.ts';
import { type Recommendation, scope } from '../../model/schema/recommendations.ts';
import type { Report } from '../../model/schema/report.ts';
import { findingLinks, type Section } from './section.ts';

const HEADINGS = { project: 'For this project', global: 'For all future runs', both: 'For both' };
const MINI_RECOMMENDATIONS = 3;

function item(
  { priority, description, effort, category, finding_ids = [], marcus_improvement }: Recommendation,
  withScope?: string,
): Inline {
  const about = [withScope, category && words(category), effort && `${effort} effort`].filter(Boolean);
  return [
    { strong: `P${priority}` },
    ' ',
    prose(description),
    about.length > 0 && ` (${about.join(', ')})`,
    finding_ids.length > 0 && [' See ', findingLinks(finding_ids), '.'],
    marcus_improvement && [' Orchestration: ', prose(marcus_improvement)],
  ];
}

function byPriority({ recommendations }: Report): Recommendation[] {
  return recommendations.toSorted((a, b) => a.priority - b.priority);
}

export const recommendationsSection: Section = {
  title: 'Recommendations',
  blocks: (report) =>
    scope.options.flatMap((wanted) => {
      const own = byPriority(report).filter((each) => each.scope === wanted);
      return own.length > 0 ? [{ heading: HEADINGS[wanted] }, { list: own.map((each) => item(each)) }] : [];
    }),
};

export const topRecommendationsSection: Section = {
  title: 'Recommendations',
  blocks: (report) => [
    {
      list: byPriority(report)
        .slice(0, MINI_RECOMMENDATIONS)
        .map((each) => item(each, each.scope)),
    },
  ],
};
