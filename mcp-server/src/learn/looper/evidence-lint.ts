// EvidenceLint: every reference leads to a record or to lines that exist.
import { countLines } from '../../code/files/content.ts';
import { decodeText } from '../../platform/encoding.ts';
import { Refusal } from '../../platform/errors.ts';
import { resolveInside } from '../../platform/paths.ts';
import type { Problem } from '../model/run.ts';
import { readIfFile } from '../queue/store/hashes.ts';
import { type Home, type Journal, readRows } from './journal.ts';

const ID_KEYS: [Journal, string][] = [
  ['evidence', 'evidence_id'],
  ['estimates', 'estimate_id'],
  ['routes', 'route_id'],
  ['nested', 'nested_run_id'],
  ['logs', 'log_id'],
];

function fileFault(root: string, ref: string): string | undefined {
  const [, path = '', first, last = first] = /^(.*?)(?::(\d+)(?:-(\d+))?)?$/s.exec(ref) ?? [];
  let content: Buffer | undefined;
  try {
    content = readIfFile(resolveInside(root, path));
  } catch (error) {
    if (error instanceof Refusal) return 'lies outside the project';
    throw error;
  }
  if (!content) return 'is neither the id of a record nor a file of the project';
  const lines = countLines(decodeText(content));
  const isThere = !first || (Number(first) >= 1 && Number(first) <= Number(last) && Number(last) <= lines);
  return isThere ? undefined : `names lines that the file, with ${lines}, does not have`;
}

export function lintEvidence(home: Home, logRefs: string[], evidence: string[]): Problem[] {
  const idsIn = ([journal, key]: [Journal, string]): unknown[] => readRows(home, journal).map((row) => row[key]);
  const [logs, records] = [new Set(idsIn(['logs', 'log_id'])), new Set(ID_KEYS.flatMap(idsIn))];
  const faults = [
    ...logRefs.flatMap((ref) => (logs.has(ref) ? [] : `${ref} is no entry of the looper log.`)),
    ...evidence.flatMap((ref) => {
      const fault = records.has(ref) ? undefined : fileFault(home.project.root, ref);
      return fault ? `${ref} ${fault}.` : [];
    }),
    ...(evidence.every((ref) => logs.has(ref)) ? ['A log is no evidence for itself. Cite a record or a file.'] : []),
  ];
  return faults.map((message) => ({ kind: 'evidence_lint', message }));
}
