import { basename, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { DISMISSALS_FILE, readDismissals } from '../../audit/findings/dismissals.ts';
import type { Listed } from '../../audit/model/listed-findings.ts';
import { type Finding, severity } from '../../audit/model/schema/findings.ts';
import { locateReport } from '../../audit/report/history.ts';
import { loadReport } from '../../audit/report/load.ts';
import { dismissInReport } from '../../audit/report/review/dismiss.ts';
import { applyGate, staleWarning } from '../../audit/report/review/gate.ts';
import { requirePerson } from '../../client/caller.ts';
import { oneLine, plural, printable } from '../../platform/text.ts';
import { paint, print, printJson } from '../output.ts';

function describe({ id, severity, file, line, description }: Listed, text = description): string {
  return oneLine(printable(`${id ?? ''} ${severity} ${file}${line ? `:${line}` : ''} ${text}`));
}

interface GateOptions {
  failOn: Finding['severity'];
  newSince?: string;
  path?: string;
  json?: boolean;
}

async function gate(given: string | undefined, { failOn, newSince, path: folder, json }: GateOptions): Promise<void> {
  const { root, path } = locateReport(given, folder);
  const report = loadReport(path);
  const result = applyGate(
    report,
    failOn,
    readDismissals(root),
    newSince === undefined ? undefined : loadReport(resolve(newSince)),
  );
  const { open, dismissed, new_dismissals } = result;
  const warnings = [...result.warnings, ...(await staleWarning(root, report))];
  process.exitCode = open.length > 0 ? 1 : 0;
  if (json) return printJson({ ok: open.length === 0, report: path, ...result, warnings });
  for (const finding of open) print(describe(finding) + ('cause' in finding ? ' (not rechecked)' : ''));
  if (new_dismissals.length > 0)
    print(paint('yellow', `${open.length > 0 ? '\n' : ''}New dismissals, which are not honoured:`));
  for (const entry of new_dismissals) print(`  ${describe(entry, entry.reason)}`);
  for (const warning of warnings) print(paint('yellow', printable(warning)));
  const what = `${newSince === undefined ? '' : 'new '}open finding`;
  const counted = open.length > 0 ? plural(open.length, what) : `No ${what}`;
  const aside = dismissed.length > 0 ? ` (${dismissed.length} dismissed)` : '';
  const level = failOn === 'critical' ? failOn : `${failOn} or worse`;
  print(paint(open.length > 0 ? 'red' : 'green', `${counted} of severity ${level} in ${basename(path)}${aside}.`));
}

async function dismiss(id: string, options: { reason: string; until?: string; path?: string }): Promise<void> {
  requirePerson('dismisses a finding');
  const { root, path } = locateReport(undefined, options.path);
  const entry = await dismissInReport(root, path, { id, ...options });
  print(`Dismissed${entry.until ? ` until ${entry.until}` : ''}: ${describe(entry)}`);
  print(`Commit ${DISMISSALS_FILE} to keep it. To take it back, remove its entry there.`);
}

export function register(audit: Command): void {
  audit
    .command('gate')
    .description('list the open findings of a severity or worse; exits 1 if there is one')
    .argument('[report]', "a JSON report (default: this project's newest)")
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that fails')
        .choices(severity.options)
        .makeOptionMandatory(),
    )
    .option(
      '--new-since <report>',
      'count only findings that this earlier report lacks, and honour no dismissal made since',
    )
    .option('--path <folder>', 'the audited folder (default: the one that holds the report, else this one)')
    .option('--json', 'print JSON')
    .action(gate);
  audit
    .command('dismiss')
    .description('record that a finding needs no action, in a file that you commit')
    .argument('<id>', 'a finding of the newest report, such as F3')
    .requiredOption('--reason <text>', 'why it needs no action')
    .option('--until <date>', 'the last day on which this holds, as YYYY-MM-DD')
    .option('--path <folder>', 'the audited folder (default: this one)')
    .action(dismiss);
}
