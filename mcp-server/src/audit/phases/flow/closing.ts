import { existsSync } from 'node:fs';
import { readText } from '../../../platform/files.ts';
import { truncate } from '../../../platform/text.ts';
import { plainText } from '../../../view/inline.ts';
import { markdownText } from '../../../view/markdown/escape.ts';
import type { Audit } from '../../model/audit.ts';
import { writtenSlot } from '../../report/artifacts.ts';
import { loadReport } from '../../report/load.ts';
import {
  describeCaps,
  describeChanges,
  describeFailure,
  describeFindings,
  describeReading,
  describeSmokeTest,
} from '../../report/sections/sentences.ts';
import { refineOffer } from './refine-offer.ts';

const MAX_PRINTED = 25_000;

/** It is made from the written report, so the two cannot disagree. `from` is the user's folder. */
export function closingMessage(audit: Audit, from: string): string {
  if (!audit.reportPath || !existsSync(audit.reportPath))
    return `Epictetus Complete, but ${audit.reportPath} has since been removed.`;
  const report = loadReport(audit.reportPath);
  const { warnings, ...paths } = writtenSlot.get(audit) ?? { warnings: [] };
  const failure = describeFailure(report);
  const { score, grade } = report.scores.weighted_total;
  const verdict = `${score.toFixed(2)} of 5 (${grade})${failure ? `, but fails on ${plainText(failure)}` : ''}`;
  const persisting = audit.ended.find(({ phase }) => phase === 8.5);
  const markdown = audit.mode === 'mini' && 'md' in paths && paths.md ? readText(paths.md) : null;
  const changes = describeChanges(report);
  const figures = [
    `Read: ${describeReading(report)}.`,
    `Smoke test: ${describeSmokeTest(report)}.`,
    changes && `Since the last audit: ${plainText(changes)}.`,
    ...describeCaps(report).map(markdownText),
  ];
  return [
    `Epictetus Complete: ${markdownText(report.metadata.project_name)} scores ${verdict}. Open: ${describeFindings(report)}.`,
    markdown ? truncate(markdown.trim(), MAX_PRINTED) : figures.filter(Boolean).join(' '),
    Object.values(paths)
      .map((path) => `- ${path}`)
      .join('\n'),
    ...warnings,
    audit.runFolder &&
      audit.mode === 'full' &&
      (persisting?.reason ? `Not stored in marcus.db: ${persisting.reason}` : 'Stored in marcus.db.'),
    refineOffer(audit, report, from),
  ]
    .filter(Boolean)
    .join('\n\n');
}
