import { shortId } from '../../../evidence/sessions/model.ts';
import { words } from '../../../platform/text.ts';
import type { Block, Blocks } from '../../../view/blocks.ts';
import { type Inline, joined, prose, type Tone } from '../../../view/inline.ts';
import type { Listed } from '../../model/listed-findings.ts';
import type { Repro } from '../../model/schema/probe.ts';
import type { Report } from '../../model/schema/report.ts';
import { describeProbe } from '../../runtime/smoke/probe.ts';
import { place } from './section.ts';

export const TONES: Record<Listed['severity'], Tone> = {
  critical: 'bad',
  major: 'warn',
  minor: 'muted',
  info: 'muted',
};

function expectationOf({ probe }: Repro): Inline {
  const status =
    'expectExit' in probe
      ? probe.expectExit && `exit ${probe.expectExit}`
      : 'expectStatus' in probe && `status ${probe.expectStatus}`;
  const parts = [status, probe.expectText && { code: probe.expectText }].filter(Boolean);
  return parts.length > 0 ? joined(parts, ' and ') : 'success';
}

function accountOf({ reproduction, file }: Listed, repro: Repro): Inline {
  if (!reproduction) return 'Its reproduction was not run.';
  const when = reproduction.carried ? ' in an earlier audit, and not run again' : '';
  if (reproduction.outcome !== 'reproduced') return `Its reproduction was inconclusive${when}: ${reproduction.detail}.`;
  return [
    { strong: `Reproduced${when}.` },
    [' The probe expects ', expectationOf(repro), '. It fails, shows ', { code: repro.shows }],
    [', and depends on ', { code: file }, '.'],
  ];
}

function reproductionBlocks(finding: Listed): Blocks {
  const { repro, reproduction } = finding;
  if (!repro) return [];
  const { probe, files = {} } = repro;
  const sent = 'body' in probe ? probe.body : 'input' in probe ? probe.input : undefined;
  const blocks: Blocks = [
    'cwd' in probe && probe.cwd !== '.' && { paragraph: ['In the folder ', { code: probe.cwd }, ':'] },
    { source: [describeProbe(probe), sent, reproduction?.output].filter(Boolean).join('\n') },
    ...Object.entries(files).flatMap(([path, source]) => [{ paragraph: { code: path } }, { source }]),
  ];
  return [{ paragraph: accountOf(finding, repro) }, { details: 'The probe', blocks }];
}

export function card(finding: Listed, { contributors }: Report): Block {
  const {
    id,
    severity,
    kind,
    contributor,
    session,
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
    contributor && !session && contributors.inferred_count > 1 && `written by ${contributor}`,
    session && `written in session ${shortId(session)}`,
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
