import { dirname, relative, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { resumables } from '../mcp/catalog.ts';
import { UsageError } from '../platform/errors.ts';
import { writeAtomic } from '../platform/files.ts';
import { realPath, toPosix } from '../platform/paths.ts';
import { findProject, type Project } from '../platform/project.ts';
import { readLoop } from '../refine/loop.ts';
import { reportBlocks } from '../refine/report.ts';
import { collectStatus, type Row, type Status } from '../status/collect.ts';
import { statusBlocks } from '../status/report.ts';
import type { Blocks } from '../view/blocks.ts';
import { render } from '../view/render.ts';
import { readClosingReport } from '../workflow/record.ts';
import { note, print, printJson, usesColour } from './output.ts';
import { show } from './show.ts';
import { statusLine } from './status-line.ts';

interface Options {
  json?: boolean;
  watch?: boolean;
  html?: string;
  line?: boolean;
}

const WATCH_MS = 2000;
const CLEAR_SCREEN = '\x1b[H\x1b[2J';

function reportOf({ id, kind, worktree }: Row, { problems }: Status): Blocks {
  const project = findProject(worktree);
  if (kind === 'refine' && !problems.some((problem) => problem.includes(id)))
    return reportBlocks(readLoop(project, id), 'whole').filter((block) => !(block && 'title' in block));
  const closing = /^[\da-f]{8}$/.test(id) ? readClosingReport(project, id) : undefined;
  return closing ? [{ source: closing }] : [];
}

function writePage(file: string, status: Status, { root }: Project): void {
  const path = realPath(resolve(file));
  const addressOf = (report: string): string =>
    toPosix(relative(dirname(path), report))
      .split('/')
      .map(encodeURIComponent)
      .join('/');
  writeAtomic(
    path,
    render(statusBlocks(status, root, { addressOf, reportOf: (row) => reportOf(row, status) }), 'html'),
  );
}

/** Prints again whenever something has changed, until it is interrupted. */
async function watch(project: Project, { json, html }: Options): Promise<never> {
  for (let shown = ''; ; await sleep(WATCH_MS)) {
    const status = await collectStatus(project, resumables);
    const options = { width: process.stdout.columns || undefined, colour: usesColour() };
    const text = json ? JSON.stringify(status) : render(statusBlocks(status, project.root), 'terminal', options);
    if (text === shown) continue;
    shown = text;
    if (html) writePage(html, status, project);
    const fitted = text.split('\n').slice(0, (process.stdout.rows || Infinity) - 1);
    print(process.stdout.isTTY && !json ? CLEAR_SCREEN + fitted.join('\n') : text);
  }
}

export async function showStatus(options: Options = {}): Promise<void> {
  const project = findProject(process.cwd());
  if (options.html?.trim() === '') throw new UsageError('--html needs a value.');
  if (options.line) return print(statusLine(project));
  if (options.watch) return watch(project, options);
  const status = await collectStatus(project, resumables);
  if (options.html) writePage(options.html, status, project);
  if (options.json) printJson(status);
  else show(statusBlocks(status, project.root));
  if (options.html) note(`Wrote ${options.html}`);
}

export function register(command: Command): void {
  command
    .option('--json', 'print JSON; with --watch, one line for each change')
    .option('--watch', 'keep it up to date until Ctrl-C')
    .option('--html <file>', 'also write one page that leads to each report')
    .addOption(
      new Option('--line', "print one line, for Claude Code's status line").conflicts(['json', 'watch', 'html']),
    )
    .action(showStatus);
}
