import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { appendLines, readText } from '../../platform/files.ts';
import { withLock } from '../../platform/lock.ts';
import { resolveInside } from '../../platform/paths.ts';
import type { Project } from '../../platform/project.ts';
import { openStore } from '../../platform/store.ts';

export const LOOPER_FOLDER = '.b3ehive/looper';

export const JOURNALS = {
  nested: 'nested_run_ledger.jsonl',
  evidence: 'evidence_ledger.jsonl',
  estimates: 'estimator_policy.jsonl',
  routes: 'route_decisions.jsonl',
  logs: 'looper_log.jsonl',
  policies: 'policy_changes.jsonl',
} as const;

export type Journal = keyof typeof JOURNALS;
export type Row = Record<string, unknown>;

/** A run is one. */
export interface Home {
  project: Project;
  base: string;
}

export function journalPath({ project, base }: Home, journal: Journal): string {
  return `${existsSync(join(project.root, LOOPER_FOLDER)) ? LOOPER_FOLDER : base}/${JOURNALS[journal]}`;
}

export function appendRows(home: Home, journal: Journal, rows: object[]): void {
  const path = resolveInside(home.project.root, journalPath(home, journal));
  appendLines(
    path,
    rows.map((row) => JSON.stringify(row)),
  );
}

function parseRow(line: string): Row | undefined {
  try {
    const row: unknown = JSON.parse(line);
    return row instanceof Object ? (row as Row) : undefined;
  } catch {
    return undefined;
  }
}

/** Those from before the project had a looper come first. A line that is no row goes to `onDamage`. */
export function readRows(home: Home, journal: Journal, onDamage?: (line: string, place: string) => void): Row[] {
  return [home.base, LOOPER_FOLDER].flatMap((folder) => {
    const path = `${folder}/${JOURNALS[journal]}`;
    const lines = readText(resolveInside(home.project.root, path))?.split('\n') ?? [];
    return lines.flatMap((line, at): Row[] => {
      const row = line.trim() ? parseRow(line) : undefined;
      if (line.trim() && !row) onDamage?.(line, `${path}, line ${at + 1}`);
      return row ? [row] : [];
    });
  });
}

/** For a row that depends on those before it. Not re-entrant; never take a run's lock inside it. */
export function withJournals<T>({ project }: Home, work: () => T | Promise<T>): Promise<T> {
  return withLock(openStore(project, 'learn', '.journals'), work);
}
