import { basename, dirname, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { folderInRepository } from '../../audit/model/files.ts';
import { RENDERERS, withIndexLocked } from '../../audit/report/artifacts.ts';
import { addToIndex, INDEX_NAME, indexEntry } from '../../audit/report/audit-index.ts';
import { homeOf, newestReport } from '../../audit/report/history.ts';
import { loadReport, reportJsonSchema } from '../../audit/report/load.ts';
import { withDismissals } from '../../audit/report/review/dismiss.ts';
import { reportBlocks } from '../../audit/report/sections/index.ts';
import { dimensionName } from '../../audit/scoring/weights.ts';
import { compareAudits, verifyReport } from '../../audit/tools/review.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import { writeAtomic } from '../../platform/files.ts';
import { realPath } from '../../platform/paths.ts';
import { oneLine, plural, printable } from '../../platform/text.ts';
import type { Inline } from '../../view/inline.ts';
import { runTool } from '../context.ts';
import { note, paint, print, printJson } from '../output.ts';
import { show, showReport } from '../show.ts';

const EVERYTHING = Number.MAX_SAFE_INTEGER;

async function verify(
  reportPath: string | undefined,
  { path, json }: { path?: string; json?: boolean },
): Promise<void> {
  const result = await runTool(verifyReport, { reportPath, path, limit: EVERYTHING });
  process.exitCode = result.ok ? 0 : 1;
  if (json) return printJson(result);
  for (const { kind, where, message } of result.problems) {
    print(
      `${paint('red', kind.replace('_', ' '))}  ${paint('dim', printable(where))}  ${printable(message).replaceAll('\n', '\n    ')}`,
    );
  }
  const checked = `${plural(result.citations, 'citation')} (${result.quoted} with a quote), ${plural(result.ghost_claims, 'ghost-code claim')} and the arithmetic`;
  print(`${result.ok ? '' : '\n'}Checked ${checked} of ${basename(result.report)} against ${result.root}.`);
  print(
    result.ok
      ? paint('green', 'No mismatch.')
      : paint('red', `${plural(result.problem_count, 'mismatch', 'mismatches')}.`),
  );
}

async function compare(
  before: string | undefined,
  after: string | undefined,
  { path, json }: { path?: string; json?: boolean },
): Promise<void> {
  const result = await runTool(compareAudits, { before, after, path, limit: EVERYTHING });
  if (json) return printJson(result);
  print(`Before  ${result.before}\nAfter   ${result.after}\n`);
  const figure = (value: number | undefined, sign = ''): string =>
    value === undefined ? '' : `${sign}${value.toFixed(2)}`;
  const rows = result.score_changes.map(({ dimension, before: from, after: to, change }): Inline[] => [
    dimension === 'weighted_total' ? { strong: 'Weighted total' } : dimensionName(dimension),
    figure(from),
    figure(to),
    change ? { text: figure(change, change > 0 ? '+' : ''), tone: change > 0 ? 'good' : 'bad' } : '',
  ]);
  show([{ table: ['Dimension', 'Before', 'After', 'Change'], rows }]);
  for (const [key, title] of [
    ['new', 'New'],
    ['fixed', 'Fixed'],
    ['standing', 'Standing'],
    ['not_rechecked', 'Not rechecked'],
    ['refuted', 'Refuted'],
  ] as const) {
    if (key === 'refuted' && result.counts[key] === 0) continue;
    print(`\n${paint('bold', `${title} (${result.counts[key]})`)}`);
    for (const { id, severity, file, line, description, why } of result[key]) {
      print(
        `  ${id ? `${printable(id).padEnd(4)} ` : ''}${severity.padEnd(8)}  ${oneLine(printable(`${file}${line ? `:${line}` : ''}`))}  ${oneLine(printable(description))}`,
      );
      if (why) print(paint(key === 'not_rechecked' ? 'yellow' : 'dim', `       ${oneLine(printable(why))}`));
    }
  }
  for (const warning of result.warnings) print(paint('yellow', `\n${printable(warning)}`));
}

async function render(
  given: string | undefined,
  { format, output }: { format?: string; output?: string },
): Promise<void> {
  const path = given ? resolve(given) : newestReport(process.cwd());
  const home = homeOf(path);
  const report = home ? withDismissals(home, loadReport(path)) : loadReport(path);
  if (home) report.metadata.repository_folder ??= folderInRepository(home);
  if (format === 'index') {
    const entry = indexEntry(report, basename(path, '.json'));
    const warning = await withIndexLocked(dirname(path), () => addToIndex(dirname(path), entry));
    if (warning) throw new Refusal(warning);
    return note(`Entered it in ${resolve(dirname(path), INDEX_NAME)}`);
  }
  const chosen = (format ??
    /\.(html|sarif)(\.json)?$/i.exec(output ?? '')?.[1]?.toLowerCase() ??
    'md') as keyof typeof RENDERERS;
  if (!output && chosen === 'md') return showReport(reportBlocks(report));
  const text = RENDERERS[chosen](report);
  if (!output) return print(text.trimEnd());
  if (realPath(resolve(output)) === realPath(path))
    throw new UsageError('--output is the report itself. Name another file.');
  writeAtomic(realPath(resolve(output)), text);
  note(`Wrote ${resolve(output)}`);
}

export function register(audit: Command): void {
  audit
    .command('verify')
    .description("recheck a report's citations, arithmetic and ghost code; exits 1 on a mismatch")
    .argument('[report]', "a JSON report from any Epictetus audit (default: this project's newest)")
    .option('--path <folder>', 'the tree to check against (default: the project that holds the report, else this one)')
    .option('--json', 'print JSON')
    .action(verify);
  audit
    .command('compare')
    .description('show the findings that are new, fixed, standing and not rechecked between two audits')
    .argument('[before]', 'the earlier JSON report (default: the one before the newest)')
    .argument('[after]', 'the later one (default: the newest)')
    .option('--path <folder>', 'the project (default: the one that holds the later report, else this one)')
    .option('--json', 'print JSON')
    .action(compare);
  audit
    .command('render')
    .description('render a JSON report as Markdown, one HTML page or SARIF')
    .argument('[report]', "a JSON report (default: this project's newest)")
    .addOption(
      new Option(
        '--format <format>',
        "by default from --output's extension, else md; index enters the report in the index beside it",
      ).choices([...Object.keys(RENDERERS), 'index']),
    )
    .option('-o, --output <file>', 'write to this file instead of standard output')
    .action(render);
  audit
    .command('schema')
    .description("print the report's JSON Schema")
    .action(() => printJson(reportJsonSchema()));
}
