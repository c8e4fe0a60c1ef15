import { readText } from '../../../platform/files.ts';
import { oneLine, plural, truncate, words } from '../../../platform/text.ts';
import { markdownText } from '../../../view/markdown/escape.ts';
import { coverageOf } from '../../findings/reading/batches.ts';
import { bySeverity } from '../../findings/store.ts';
import type { Audit } from '../../model/audit.ts';
import type { Finding } from '../../model/schema/findings.ts';
import { writtenSlot } from '../../report/artifacts.ts';
import { judgementsSlot } from '../../scoring/evidence.ts';
import { totalOf } from '../../scoring/rules.ts';
import { surveyOf } from '../../survey/kept.ts';

const LISTED_CRITICAL = 20;
const MAX_PRINTED = 25_000;

function refineOffer(critical: Finding[]): string {
  if (critical.length === 0) return 'No finding is critical, so there is nothing to hand to a refine loop.';
  // The user pastes this as a command, where a quote mark inside a criterion would end it.
  const criterion = ({ file, line, description }: Finding): string =>
    oneLine(`Fixed in ${file}:${line}: ${truncate(description, 200)}`)
      .replace(/["“”„`]/g, "'")
      .replace(/\\+$/, '');
  const criteria = critical.slice(0, LISTED_CRITICAL).map((finding) => `  --until "${criterion(finding)}"`);
  const left = critical.length - criteria.length;
  const command = ['/stoa:refine-loop "Fix the critical findings of the audit"', ...criteria].join('\n');
  return `To hand the critical findings to a refine loop, one criterion each${left > 0 ? ` (${left} more are in the report)` : ''}, run:\n\n\`\`\`\n${command}\n\`\`\``;
}

export function closingMessage(audit: Audit): string {
  const { warnings, ...paths } = writtenSlot.get(audit) ?? { warnings: [] };
  const { score, grade } = totalOf(audit.projectType, judgementsSlot.get(audit) ?? {});
  const { files_read, files_total } = coverageOf(audit);
  const critical = bySeverity(audit.findings).filter(({ severity }) => severity === 'critical');
  const tried = audit.sections.runtime_smoke_test;
  const smoke = tried?.ran === false ? 'not run' : tried?.verdict && words(tried.verdict);
  const persisting = audit.ended.find(({ phase }) => phase === 8.5);
  const markdown = audit.mode === 'mini' && 'md' in paths && paths.md ? readText(paths.md) : null;
  return [
    `Epictetus Complete: ${markdownText(surveyOf(audit).project_name)} scores ${score.toFixed(2)} of 5 (${grade}).`,
    markdown
      ? truncate(markdown.trim(), MAX_PRINTED)
      : `${plural(audit.findings.length, 'finding')}, ${critical.length} critical; ${files_read} of ${files_total} source files read.${smoke ? ` Smoke test: ${smoke}.` : ''}`,
    Object.values(paths)
      .map((path) => `- ${path}`)
      .join('\n'),
    ...warnings,
    audit.runFolder &&
      audit.mode === 'full' &&
      (persisting?.reason ? `Not stored in marcus.db: ${persisting.reason}` : 'Stored in marcus.db.'),
    refineOffer(critical),
  ]
    .filter(Boolean)
    .join('\n\n');
}
