import { listFolder, readText, removePath, writeAtomic } from '../../../platform/files.ts';
import { plural } from '../../../platform/text.ts';
import { CHECKLIST_FILE, runFile } from '../../model/paths.ts';
import type { Entry, Run } from '../../model/run.ts';
import type { EntrySet } from './entry-set.ts';
import { checklistLine } from './formats.ts';
import { keepCopy } from './retired.ts';

// The list is rewritten at every change of a mark, so it is bounded.
const MAX_LISTED = 200;
const DAYS_KEPT = 7;
const TITLE = '# Open on';

function section(title: string, entries: Set<Entry>): string {
  if (entries.size === 0) return '';
  let lines = '';
  let listed = 0;
  for (const entry of entries) {
    if (listed++ === MAX_LISTED) break;
    lines += entry.parked ? checklistLine(entry).replace(/\n$/, ' (parked for a person)\n') : checklistLine(entry);
  }
  const rest = entries.size - MAX_LISTED;
  const more = rest > 0 ? `\n${plural(rest, 'more is', 'more are')} in ${CHECKLIST_FILE}.\n` : '';
  return `\n## ${title} (${entries.size})\n\n${lines}${more}`;
}

/** Today's list of what is open. A day on which nothing was open gets none. */
export function writeTodos(run: Run, { open, provisional }: EntrySet): void {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const name = `todos_${day.replaceAll('-', '')}.md`;
  const path = runFile(run, name);
  const before = readText(path);
  const lists = section('For the master', provisional) + section('For the workers', open);
  const text = `${TITLE} ${day}\n${lists || '\nNothing.\n'}`;
  if (before === text || (before === null && !lists)) return;
  if (before !== null && !before.startsWith(TITLE)) keepCopy(run, `${run.root}/${name}`);
  writeAtomic(path, text, { durable: false });
  if (before !== null) return;
  const days = listFolder(runFile(run, '')).filter((name) => /^todos_\d{8}\.md$/.test(name));
  for (const old of days.slice(0, -DAYS_KEPT).map((name) => runFile(run, name))) {
    if (readText(old)?.startsWith(TITLE)) removePath(old);
  }
}
