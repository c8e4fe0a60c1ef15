// The refine loop that the final message suggests. Its criteria are runs wherever a finding has one.
import { relative } from 'node:path';
import { toPosix } from '../../../platform/paths.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { shellWord } from '../../../platform/shell-quote.ts';
import { oneLine, truncate } from '../../../platform/text.ts';
import { hasRepro } from '../../findings/repro.ts';
import type { Audit } from '../../model/audit.ts';
import { isOpen } from '../../model/listed-findings.ts';
import type { Finding } from '../../model/schema/findings.ts';
import type { Report } from '../../model/schema/report.ts';
import { permittedSettings } from '../../runtime/reproduce/permit.ts';
import { planTests } from '../../runtime/suite/run.ts';
import { commandsSlot, suiteCommandsSlot } from '../run-records.ts';

const MAX_FINDINGS = 20;

/** The user pastes this as a command, where a quotation mark inside a criterion would end it. */
function proseCriterion({ file, line, description }: Finding): string {
  return oneLine(`Fixed in ${file}:${line}: ${truncate(description, 200)}`)
    .replace(/["“”„`]/g, "'")
    .replace(/\\+$/, '');
}

function suiteCriteria(audit: Audit, from: string): string[] {
  const commands = suiteCommandsSlot.get(audit) ?? planTests(commandsSlot.get(audit)?.test ?? []);
  return commands.map(({ command, cwd }) => {
    const folder = toPosix(relative(from, `${audit.root}/${cwd}`));
    return `cmd: ${folder ? `cd ${shellWord(folder)} && ` : ''}${oneLine(command)}`;
  });
}

/** `from` is the folder in which the user would start the loop. */
export function refineOffer(audit: Audit, report: Report, from: string): string {
  // A probe that proved nothing might never pass, so it cannot be a criterion.
  const isRun = (finding: Finding): boolean => hasRepro(finding) && finding.reproduction?.outcome !== 'inconclusive';
  const wanted = (report.findings ?? []).filter(
    (each) => isOpen(each) && (isRun(each) || each.severity === 'critical'),
  );
  if (wanted.length === 0)
    return 'No open finding is critical or has a reproduction, so there is nothing to hand to a refine loop.';
  const listed = wanted.slice(0, MAX_FINDINGS);
  const path = audit.reportPath ?? '';
  const reproduce = (words: string): string =>
    stoaCommand(`audit reproduce ${words} --report ${shellWord(toPosix(path))}`);
  const criteria = [
    ...listed.map((finding) => (isRun(finding) ? `cmd: ${reproduce(shellWord(finding.id))}` : proseCriterion(finding))),
    ...suiteCriteria(audit, from),
  ];
  const ids = listed.map(({ id }) => id).join(', ');
  const goal = `Fix the audit's findings ${ids}, which ${toPosix(relative(from, path)).replace(/\.json$/, '.md')} describes`;
  const quoted = (text: string): string => `"${text.replaceAll('"', '\\"')}"`;
  const command = [`/stoa:refine-loop ${quoted(goal)}`, ...criteria.map((each) => `  --until ${quoted(each)}`)].join(
    '\n',
  );
  const left = wanted.length - listed.length;
  const waiting = listed
    .filter(isRun)
    .filter(hasRepro)
    .filter(({ repro }) => !permittedSettings(audit.root, repro));
  return [
    `To fix ${ids} in a refine loop${left > 0 ? ` (${left} more are in the report)` : ''}, run:`,
    `\`\`\`\n${command}\n\`\`\``,
    report.test_suite?.passed === false &&
      'The suite does not pass today, so this loop has to mend that too. Leave out its line to fix only the findings.',
    waiting.length > 0 &&
      `The loop refuses the reproductions of ${waiting.map(({ id }) => id).join(', ')}, which you have not permitted. \`${reproduce('--list')}\` shows them, and \`--allow\` in place of \`--list\` permits and runs them.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
