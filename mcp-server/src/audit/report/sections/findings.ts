// Each finding stands whole in one section. The table on the first screen only leads to it.

import { plural, truncate } from '../../../platform/text.ts';
import type { Block, Blocks } from '../../../view/blocks.ts';
import { type Inline, prose, type Tone } from '../../../view/inline.ts';
import {
  isOpen,
  isSecurityFinding,
  type Listed,
  listedFindings,
  provedBy,
  rankOf,
} from '../../model/listed-findings.ts';
import type { Report } from '../../model/schema/report.ts';
import { card, TONES } from './finding-card.ts';
import { findingLinks, place, type Section } from './section.ts';

const MINI_FINDINGS = 5;
const TITLE_LENGTH = 70;

function openFindings(report: Report): Listed[] {
  const bySecurity = (a: Listed, b: Listed): number => Number(isSecurityFinding(b)) - Number(isSecurityFinding(a));
  return listedFindings(report)
    .filter(isOpen)
    .sort((a, b) => rankOf(a) - rankOf(b) || bySecurity(a, b));
}

function evidenceOf(finding: Listed): { badge: string; tone: Tone } {
  const proof = provedBy(finding);
  if (proof) return { badge: proof === 'run' ? 'reproduced' : 'proved by search', tone: 'accent' };
  const isUpheld = finding.upheld || finding.status === 'confirmed';
  return { badge: isUpheld ? 'argued, upheld' : 'argued', tone: 'muted' };
}

/** The first clause of a description. */
function titleOf({ description }: Listed): Inline {
  const clause = /^[\s\S]{15,}?(?=[,;:.] )/.exec(description)?.[0] ?? description.trim().replace(/\.$/, '');
  const short = clause.length > TITLE_LENGTH ? `${truncate(clause, TITLE_LENGTH).replace(/\s+\S*$|…$/, '')}…` : clause;
  // A code span that was cut in two has no closing mark.
  return prose(short.split('`').length % 2 === 0 ? short.replaceAll('`', '') : short);
}

export function findingsTable(report: Report): Block {
  const rows = openFindings(report)
    .slice(0, report.metadata.mode === 'mini' ? MINI_FINDINGS : undefined)
    .map((finding): Inline[] => [
      finding.id && [findingLinks([finding.id]), report.changes?.new.includes(finding.id) && ' (new)'],
      [{ badge: finding.severity, tone: TONES[finding.severity] }, isSecurityFinding(finding) && ' security'],
      place(finding),
      titleOf(finding),
      evidenceOf(finding),
    ]);
  return { table: ['Finding', 'Severity', 'Place', 'Problem', 'Evidence'], rows };
}

function withIntroduction(text: string, findings: Listed[], report: Report): Blocks {
  return findings.length > 0 ? [{ paragraph: text }, ...findings.map((each) => card(each, report))] : [];
}

export const provedSection: Section = {
  title: 'Proved Findings',
  blocks: (report) =>
    withIntroduction(
      'A run or a search of the whole project shows each of these.',
      openFindings(report).filter(provedBy),
      report,
    ),
};

export const arguedSection: Section = {
  title: 'Argued Findings',
  blocks: (report) =>
    withIntroduction(
      report.findings ? "Each quote is real, and each conclusion is a model's." : "These are the auditor's word.",
      openFindings(report).filter((each) => !provedBy(each)),
      report,
    ),
};

export const frontEndSection: Section = {
  title: 'Front-End Issues',
  blocks(report) {
    const ids = openFindings(report).flatMap(({ id, front_end }) => (front_end && id ? id : []));
    return [ids.length > 0 && { paragraph: ['These findings are in the front end: ', findingLinks(ids), '.'] }];
  },
};

function shortCard(finding: Listed, remark: Inline): Block {
  const title = [finding.id && [{ strong: finding.id }, ' '], `${finding.severity} `, place(finding), ': '];
  return { id: finding.id, card: [{ paragraph: [title, prose(finding.description)] }, { paragraph: remark }] };
}

export const fixedSection: Section = {
  title: 'Fixed Since the Last Audit',
  blocks: ({ changes }) => changes?.fixed.map((each) => shortCard(each, prose(each.proof))) ?? [],
};

export const notRecheckedSection: Section = {
  title: 'Not Rechecked',
  blocks: ({ changes }) => changes?.not_rechecked.filter(isOpen).map((each) => shortCard(each, each.cause)) ?? [],
};

export const dismissedSection: Section = {
  title: 'Dismissed by the User',
  blocks: (report) =>
    [...listedFindings(report), ...(report.changes?.not_rechecked ?? [])].flatMap(({ dismissal, ...finding }) =>
      dismissal
        ? shortCard(
            finding,
            `Dismissed on ${dismissal.dismissed_on}${dismissal.until ? ` until ${dismissal.until}` : ''}: ${dismissal.reason}`,
          )
        : [],
    ),
};

/** A mini report has room for the gravest few. */
export const topFindingsSection: Section = {
  title: 'Top Findings',
  blocks(report) {
    const findings = openFindings(report);
    const left = findings.length - MINI_FINDINGS;
    return [
      ...findings.slice(0, MINI_FINDINGS).map((each) => card(each, report)),
      left > 0 && { paragraph: `The JSON report has ${plural(left, 'more finding')}.` },
    ];
  },
};
