// Which files the agents of a session opened with the Read tool, and how far they got.
import { resolve } from 'node:path';
import { realPath } from '../../platform/paths.ts';
import { textOf } from './calls.ts';
import { readLines } from './lines.ts';
import { subagentFiles } from './locate.ts';
import { parseRecord } from './records.ts';

interface Read {
  path: string;
  first: number;
  last: number;
  at: number;
}

const NUMBERED_LINE = /^ *(\d+)[\t→]/gm;

async function readsIn(transcript: string, signal?: AbortSignal): Promise<Read[]> {
  const open = new Map<string, string>();
  const reads: Read[] = [];
  const onLine = (line: Buffer): void => {
    const record =
      line.includes('"Read"') || (open.size > 0 && line.includes('"tool_result"')) ? parseRecord(line) : null;
    const blocks = record?.message?.content;
    for (const block of Array.isArray(blocks) ? blocks : []) {
      const asked = block?.name === 'Read' && block.input?.file_path;
      if (block?.id && typeof asked === 'string') open.set(block.id, resolve(record?.cwd ?? '', asked));
      const path = open.get(block?.tool_use_id ?? '');
      if (path === undefined || !open.delete(block.tool_use_id ?? '') || block.is_error) continue;
      const at = Date.parse(record?.timestamp ?? '');
      const text = textOf(block.content);
      const numbers = [...text.matchAll(NUMBERED_LINE)].map(([, number]) => Number(number));
      if (numbers[0] !== undefined) reads.push({ path, first: numbers[0], last: numbers.at(-1) ?? 0, at });
      // For a file that the agent has already seen, the client answers only that it is unchanged.
      else if (/unchanged/i.test(text)) for (const earlier of reads) if (earlier.path === path) earlier.at = at;
    }
  };
  await readLines(transcript, onLine, { signal });
  return reads;
}

/** For each real path, the last line up to which the sessions and their subagents read it without a gap since `from`. */
export async function linesRead(sessions: string[], from: number, signal?: AbortSignal): Promise<Map<string, number>> {
  const reads: Read[] = [];
  for (const transcript of sessions.flatMap((session) => [session, ...subagentFiles(session)])) {
    for (const read of await readsIn(transcript, signal)) if (read.at >= from) reads.push(read);
  }
  const reached = new Map<string, number>();
  for (const { path, first, last } of reads.sort((a, b) => a.first - b.first)) {
    const real = realPath(path);
    const end = reached.get(real) ?? 0;
    if (first <= end + 1) reached.set(real, Math.max(end, last));
  }
  return reached;
}
