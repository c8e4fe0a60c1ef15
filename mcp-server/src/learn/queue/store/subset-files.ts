// `subsets/<id>/`: a decided subset, or the files that a branch touched, frozen as a list.

import { Refusal } from '../../../platform/errors.ts';
import { readExactText, readText, writeAtomic } from '../../../platform/files.ts';
import { plural } from '../../../platform/text.ts';
import { formatTsv, parseTsv } from '../../../platform/tsv.ts';
import { markdownText } from '../../../view/markdown/escape.ts';
import { MANIFEST_FILE, runFile } from '../../model/paths.ts';
import type { Entry, FileDecision, Run, Subset } from '../../model/run.ts';
import { listedPath, MANIFEST_COLUMNS } from './formats.ts';
import { pathOfRow } from './hashes.ts';

const CANDIDATES_FILE = 'subset_candidates.tsv';
const CANDIDATE_COLUMNS = [
  'source_path',
  'matched_signal',
  'confidence',
  'include_decision',
  'reason',
  'context_only',
] as const;

export function isFrozen({ query, branch }: Subset): boolean {
  return query !== undefined || branch !== undefined;
}

function subsetFile(id: string, name: string): string {
  return `subsets/${id}/${name}`;
}

export function readFrozenPaths(run: Run, { id }: Subset): string[] {
  const name = subsetFile(id, MANIFEST_FILE);
  const text = readExactText(runFile(run, name));
  if (text === null) throw new Refusal(`${run.root}/${name} is missing. Restore it from git.`);
  const fileName = `${run.root}/${name}`;
  // A row that a person added has no id.
  return parseTsv(text, ['source_id', 'source_path'], fileName).map(({ cells: { source_id, source_path } }) =>
    /^f-[0-9a-f]{12}$/.test(source_id) ? pathOfRow(run, source_id, source_path, fileName) : source_path || source_id,
  );
}

export function readContextOnly(run: Run, subsetId: string): string[] {
  const name = subsetFile(subsetId, CANDIDATES_FILE);
  const text = readExactText(runFile(run, name));
  return (text === null ? [] : parseTsv(text, CANDIDATE_COLUMNS, `${run.root}/${name}`))
    .filter(({ cells }) => cells.context_only.toLowerCase() === 'true')
    .map(({ cells }) => cells.source_path);
}

/** `lines` are the subset's rows of the run's manifest. */
export function writeFrozenPaths(run: Run, { id }: Subset, lines: string[]): void {
  const path = runFile(run, subsetFile(id, MANIFEST_FILE));
  const text = `${MANIFEST_COLUMNS.join('\t')}\n${lines.join('')}`;
  if (readText(path) !== text) writeAtomic(path, text);
}

/** Keeps `status` true in each frozen list that holds the entry. */
export function showMark(run: Run, { id, mark }: Entry): void {
  for (const subset of run.config.subsets.filter(isFrozen)) {
    const path = runFile(run, subsetFile(subset.id, MANIFEST_FILE));
    const text = readText(path) ?? '';
    const marked = text.replace(new RegExp(`(^${id}\\t.*\\t)\\[.\\]$`, 'm'), `$1${mark}`);
    if (marked !== text) writeAtomic(path, marked);
  }
}

export function writeDecision(run: Run, { id, query = '' }: Subset, rationale: string, decided: FileDecision[]): void {
  const rows = decided.map((row) => ({
    ...row,
    include_decision: row.decision === 'include' ? 'include' : 'exclude',
    context_only: row.decision === 'context_only',
  }));
  writeAtomic(runFile(run, subsetFile(id, CANDIDATES_FILE)), formatTsv(CANDIDATE_COLUMNS, rows));
  const list = (title: string, decision: FileDecision['decision']): string => {
    const chosen = decided.filter((row) => row.decision === decision);
    const lines = chosen.map((row) => `- ${listedPath(row.source_path)}: ${markdownText(row.reason)}\n`);
    return chosen.length > 0 ? `\n## ${title} (${plural(chosen.length, 'file')})\n\n${lines.join('')}` : '';
  };
  writeAtomic(
    runFile(run, subsetFile(id, 'subset_decision.md')),
    `# Subset: ${markdownText(query)}\n${rationale && `\n${markdownText(rationale)}\n`}${list('Included', 'include')}${list('Context only', 'context_only')}${list('Left out', 'exclude')}`,
  );
}
