// Each finding stands whole in one section. The table on the first screen only leads to it.
import { plural, truncate, words } from '../../../platform/text.ts';
import type { Block, Blocks } from '../../../view/blocks.ts';
import { type Inline, joined, prose, type Tone } from '../../../view/inline.ts';
import {
  isOpen,
  isSecurityFinding,
  type Listed,
  listedFindings,
  provedBy,
  rankOf,
} from '../../model/listed-findings.ts';
import type { Repro } from '../../model/schema/probe.ts';
import type { Report } from '../../model/schema/report.ts';
import { describeProbe } from '../../runtime/smoke/probe.ts';
import { findingLinks, place, type Section } from './section.ts';

const TONES: Record<Listed['severity'], Tone> = { critical: 'bad', major: 'warn', minor: 'muted', info: 'muted' };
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

function expectationOf({ probe }: Repro): Inline {
  const status =
    'expectExit' in probe
      ? probe.expectExit && `exit ${probe.expectExit}`
      : 'expectStatus' in probe && `status ${probe.expectStatus}`;
  const parts = [status, probe.expectText && { code: probe.expectText }].filter(Boolean);
  return parts.length > 0 ? joined(parts, ' and ') : 'success';
}

function reproductionBlocks({ repro, reproduction, file }: Listed): Blocks {
  if (!repro) return [];
  const when = reproduction?.carried ? ' in an earlier audit, and not run again' : '';
  const account: Inline = !reproduction
    ? 'Its reproduction was not run.'
    : reproduction.outcome === 'reproduced'
      ? [
          `Reproduced${when}: a probe that expects `,
          expectationOf(repro),
          ' fails, shows ',
          { code: repro.shows },
          ', and depends on ',
          { code: file },
          '.',
        ]
      : `Its reproduction was inconclusive${when}: ${reproduction.detail}.`;
  const { probe, files = {} } = repro;
  const sent = 'body' in probe ? probe.body : 'input' in probe ? probe.input : undefined;
  const blocks: Blocks = [
    { source: [describeProbe(probe), sent, reproduction?.output].filter(Boolean).join('\n') },
    ...Object.entries(files).flatMap(([path, source]) => [{ paragraph: { code: path } }, { source }]),
  ];
  return [{ paragraph: account }, { details: 'The probe', blocks }];
}

function card(finding: Listed): Block {
  const {
    id,
    severity,
    kind,
    contributor,
    description,
    excerpt,
    quote,
    line,
    spec,
    fix,
    checks = [],
    mentions = [],
  } = finding;
  const about = [
    words(kind),
    finding.front_end && 'front end',
    contributor && `written by ${contributor}`,
    finding.can_recur && 'can recur',
  ];
  const notes: Inline[] = [
    spec && ['Held against ', place(spec), ': ', { code: spec.quote }],
    ...checks.map(prose),
    mentions.length > 0 && ['Mentioned, outside the product, at ', joined(mentions.map(place))],
  ].filter(Boolean);
  const title = [id && [{ strong: id }, ' '], { badge: severity, tone: TONES[severity] }, ' ', place(finding)];
  return {
    id,
    card: [
      { paragraph: [title, ` · ${about.filter(Boolean).join(' · ')}`] },
      { paragraph: prose(description) },
      excerpt
        ? { source: excerpt.text, firstLine: excerpt.first_line, markedLine: line }
        : quote !== undefined && { source: quote, firstLine: line },
      fix !== undefined && { paragraph: [{ strong: 'Fix:' }, ' ', prose(fix)] },
      { list: notes },
      ...reproductionBlocks(finding),
    ],
  };
}

/** The first clause of a description. */
function titleOf({ description }: Listed): string {
  const text = description.replaceAll('`', '').trim();
  const clause = /^[\s\S]{15,}?(?=[,;:.] )/.exec(text)?.[0] ?? text.replace(/\.$/, '');
  return truncate(clause, TITLE_LENGTH);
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

function withIntroduction(text: string, findings: Listed[]): Blocks {
  return findings.length > 0 ? [{ paragraph: text }, ...findings.map(card)] : [];
}

export const provedSection: Section = {
  title: 'Proved Findings',
  blocks: (report) =>
    withIntroduction(
      'A run or a search of the whole project shows each of these.',
      openFindings(report).filter(provedBy),
    ),
};

export const arguedSection: Section = {
  title: 'Argued Findings',
  blocks: (report) =>
    withIntroduction(
      report.findings ? "Each quote is real, and each conclusion is a model's." : "These are the auditor's word.",
      openFindings(report).filter((each) => !provedBy(each)),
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
      ...findings.slice(0, MINI_FINDINGS).map(card),
      left > 0 && { paragraph: `The JSON report has ${plural(left, 'more finding')}.` },
    ];
  },
};
