import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UsageError } from '../platform/errors.ts';
import { writeAtomic } from '../platform/files.ts';
import { realPath } from '../platform/paths.ts';
import { auditSelection, type Selection } from '../sessions/audit.ts';
import { reportBlocks } from '../sessions/report.ts';
import { render } from '../view/render.ts';
import { withContext } from './context.ts';
import { note, printJson } from './output.ts';
import { show } from './show.ts';

interface Options extends Omit<Selection, 'id'> {
  all?: boolean;
  json?: boolean;
  html?: string;
}

const EXAMPLES = `
Examples:
  stoa sessions                       every session of this project and its worktrees
  stoa sessions --since 7d --html week.html
  stoa sessions 3f2a                  one session, by the start of its id
  stoa sessions --from ~/.claude/projects`;

async function run(id: string | undefined, { since, from, all = false, json, html }: Options): Promise<void> {
  const blank = Object.entries({ ID: id, '--from': from, '--html': html }).find(([, value]) => value?.trim() === '');
  if (blank) throw new UsageError(`${blank[0]} needs a value.`);
  const audit = await withContext((context) => auditSelection({ id, since, from }, context));
  if (html) writeAtomic(realPath(resolve(html)), render(reportBlocks(audit, true), 'html'));
  if (json) printJson(audit);
  else show(reportBlocks(audit, all, process.stdout.columns || undefined));
  if (html) note(`Wrote ${html}`);
}

export function register(command: Command): void {
  command
    .argument('[id]', "one session's id, or the start of it")
    .option('--since <age>', 'only sessions active since then, such as 12h, 7d or 2026-01-31')
    .option('--from <folder>', "read every transcript under this folder, in place of the project's")
    .option('--all', 'show every row')
    .option('--json', 'print JSON')
    .option('--html <file>', 'also write a self-contained page')
    .addHelpText('after', EXAMPLES)
    .action(run);
}
