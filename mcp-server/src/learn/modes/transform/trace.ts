// traceability_index.tsv: a row for each pair of source and target, then one for each accepted export.

import { Refusal } from '../../../platform/errors.ts';
import { readText, writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { formatTsv, parseTsv } from '../../../platform/tsv.ts';
import type { RunView, Work } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import type { Entry, Problem, Run } from '../../model/run.ts';
import { openWork } from '../../queue/work/item.ts';
import { contractOf } from './contract.ts';
import { mappingOf } from './mapping.ts';
import type { Traced } from './parity.ts';
import { TRACE_FILE } from './paths.ts';
import { traceWork } from './validate.ts';

const COLUMNS = ['source_path', 'source_symbol', 'target_path', 'target_symbol', 'mapping_mode', 'reason'] as const;
type Row = Record<(typeof COLUMNS)[number], string>;

const placeOf = ({ project, root }: Run): string => resolveInside(project.root, `${root}/${TRACE_FILE}`);

function rowsOf(run: Run, { path, targets }: Entry, symbols: Traced[]): Row[] {
  const mappings = new Map(targets.map((target) => [target, mappingOf(path, target, contractOf(run))]));
  const files = targets.map((targetPath) => ({ sourceSymbol: '', targetPath, targetSymbol: '', reason: '' }));
  return [...files, ...symbols].map(({ sourceSymbol, targetPath, targetSymbol, reason }) => ({
    source_path: path,
    source_symbol: sourceSymbol,
    target_path: targetPath,
    target_symbol: targetSymbol,
    mapping_mode: mappings.get(targetPath) ?? 'dropped',
    reason,
  }));
}

/** A damaged index reads as an empty one: it can always be rendered again. */
export function readTrace(run: Run): Row[] {
  try {
    return parseTsv(readText(placeOf(run)) ?? '', COLUMNS, TRACE_FILE).map(({ cells }) => cells);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

async function traceAll(view: RunView): Promise<{ text: string; problems: Problem[] }> {
  const rows: Row[][] = [];
  const problems: Problem[] = [];
  for (const entry of view.manifest.entries) {
    view.signal.throwIfAborted();
    const work = entry.mark === '[x]' ? openWork(view, entry) : undefined;
    const found = work ? await traceWork(work) : { traced: [], problems: [] };
    rows.push(rowsOf(view.run, entry, found.traced));
    problems.push(
      ...found.problems.map((problem) => ({
        path: entry.path,
        ...problem,
        message: `${problem.message} Reject ${showPath(entry.path)} to send it back to a worker.`,
      })),
    );
  }
  return { text: formatTsv(COLUMNS, rows.flat()), problems };
}

export async function writeTrace(view: RunView): Promise<void> {
  const { text } = await traceAll(view);
  if (readText(placeOf(view.run)) !== text) writeAtomic(placeOf(view.run), text);
}

export async function traceAccepted(work: Work): Promise<void> {
  const { run, entry } = work;
  const others = readTrace(run).filter(({ source_path }) => source_path !== entry.path);
  const rows = [...others, ...rowsOf(run, entry, (await traceWork(work)).traced)];
  rows.sort((a, b) => Number(a.source_path > b.source_path) - Number(a.source_path < b.source_path));
  writeAtomic(placeOf(run), formatTsv(COLUMNS, rows), { durable: false });
}

/** Traces every export again, and holds the index against the result. */
export async function checkTrace(view: RunView): Promise<Problem[]> {
  const { text, problems } = await traceAll(view);
  const sorted = (table: string): string => table.split('\n').sort().join('\n');
  if (problems.length > 0 || sorted(formatTsv(COLUMNS, readTrace(view.run))) === sorted(text)) return problems;
  const path = `${view.run.root}/${TRACE_FILE}`;
  return [{ kind: 'trace_changed', path, message: `${path} differs from the targets. A refresh writes it again.` }];
}
