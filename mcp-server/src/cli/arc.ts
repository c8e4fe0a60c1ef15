import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { type ArcName, auditArc, readArc } from '../arc/audit.ts';
import { noLoop } from '../arc/read/loops.ts';
import { markdownReport, type ReportOptions, reportBlocks } from '../arc/report/report.ts';
import { toResult } from '../arc/result.ts';
import { listLoops } from '../arc/tools.ts';
import { UsageError } from '../platform/errors.ts';
import { writeAtomic } from '../platform/files.ts';
import { realPath } from '../platform/paths.ts';
import { oneLine, printable, truncate } from '../platform/text.ts';
import { render } from '../view/render.ts';
import { runTool, withContext } from './context.ts';
import { note, printJson } from './output.ts';
import { show, showReport } from './show.ts';

interface Options extends ArcName, ReportOptions {
  list?: boolean;
  json?: boolean;
  html?: string;
}

const EXAMPLES = String.raw`
Examples:
  stoa arc                            the loop created last in this project
  stoa arc --range HEAD~20..HEAD      each commit is an iteration
  stoa arc --range v1.0..main --match 'pass-(\d+)' --html arc.html
  stoa arc --metric results.tsv:loss  judge it by a column of its own log`;

async function list({ json }: Options): Promise<void> {
  const result = await runTool(listLoops, {});
  if (json) return printJson(result);
  const cell = (text: string | null): string => truncate(oneLine(printable(text ?? '?')), 40);
  const rows = result.loops.map((loop) => [
    cell(loop.id),
    cell(loop.schedule),
    loop.state,
    loop.iterations,
    loop.created_at ?? '?',
    cell(loop.prompt),
  ]);
  show([
    rows.length > 0
      ? { table: ['Id', 'Schedule', 'State', 'Iterations', 'Created', 'Prompt'], rows }
      : { paragraph: noLoop() },
  ]);
  for (const text of result.notes) note(printable(text));
}

async function run(options: Options): Promise<void> {
  const blank = Object.entries({
    'cron-id': options.cronId,
    range: options.range,
    match: options.match,
    author: options.author,
    metric: options.metric,
    html: options.html,
  }).find(([, value]) => value?.trim() === '');
  if (blank) throw new UsageError(`--${blank[0]} needs a value.`);
  if (options.list) return list(options);
  const audit = await withContext(async (context) =>
    auditArc(await readArc(options, context), context.project, context.signal),
  );
  if (options.html) writeAtomic(realPath(resolve(options.html)), render(reportBlocks(audit, options, true), 'html'));
  if (options.json) printJson(toResult(audit, markdownReport(audit, options)));
  else showReport(reportBlocks(audit, options));
  if (options.html) note(`Wrote ${options.html}`);
}

export function register(command: Command): void {
  command
    .option('--cron-id <id>', 'the job to audit (default: the one created last)')
    .option('--range <A..B>', 'audit from git alone; one revision means all history up to it')
    .option('--match <regex>', "its first group, in a commit's subject, is the iteration's number")
    .option('--author <name>', "only commits whose author's name or address holds this")
    .option(
      '--metric <file:column|regex>',
      'judge the loop by its own measure, from a log or from commit messages and output',
    )
    .option('--maximize', 'with --metric: more is better')
    .addOption(
      new Option('--list', "list this project's loops").conflicts([
        'cronId',
        'range',
        'match',
        'author',
        'metric',
        'html',
      ]),
    )
    .option('--all', 'show every row of a long arc')
    .option('--sources', 'show the text that each count of findings came from')
    .option('--json', 'print JSON')
    .option('--html <file>', 'also write a self-contained page with charts')
    .addHelpText('after', EXAMPLES)
    .action(run);
}
