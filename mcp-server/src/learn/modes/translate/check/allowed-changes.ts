// The ledger of deliberate changes: what a translation says differently from its source, and why.

import { groupBy } from '../../../../platform/collections.ts';
import { globMatcher } from '../../../../platform/glob.ts';
import { oneLine } from '../../../../platform/text.ts';
import { parseTsv, typedPath } from '../../../../platform/tsv.ts';
import { type Page, sectionName } from '../markdown/page.ts';
import { PROBLEM_KINDS, type Problem, type ProblemKind, quote } from './problem.ts';

export const LEDGER_COLUMNS = ['source_path', 'section', 'kind', 'change', 'reason'] as const;

/** What a worker's entry can excuse: wording, never structure. */
export const WORDING_KINDS: ProblemKind[] = [
  'passage',
  'untranslated',
  'truncated',
  'glossary',
  'link',
  'image',
  'inline-code',
  'emphasis',
];

/** What the owner of the pages can excuse: all but a page that cannot be read. */
export const OWNER_KINDS = PROBLEM_KINDS.filter((kind) => !['source', 'file', 'syntax', 'ledger'].includes(kind));

const ANY_SECTION = '*';

export interface Change extends Record<(typeof LEDGER_COLUMNS)[number], string> {
  where: string;
  /** Set if the path is a glob. */
  matches?(path: string): boolean;
  /** It reached this source through its glob. */
  isShared?: boolean;
}

export function parseLedger(text: string, fileName: string): Change[] {
  if (!text.trim()) return [];
  return parseTsv(text, LEDGER_COLUMNS, fileName).map(({ line, cells }) => {
    const path = typedPath(cells.source_path).replace(/^\.\//, '');
    return {
      source_path: path,
      section: oneLine(cells.section),
      kind: cells.kind.trim().toLowerCase(),
      change: oneLine(cells.change),
      reason: oneLine(cells.reason),
      where: `${fileName}, line ${line}`,
      matches: /[*?{]/.test(path) ? globMatcher(path) : undefined,
    };
  });
}

function sectionKey(name = ''): string {
  return oneLine(name.replace(/^#+ |`|\{ ?(#|\/\*)[^{}]*\}$/g, ''))
    .normalize('NFC')
    .toLowerCase();
}

/** The rows for one source, which goes by each of `names`. A row's path may be a glob. */
export function changesFor(changes: Change[], names: string[]): Change[] {
  return changes.flatMap((change) => {
    if (names.includes(change.source_path)) return change;
    return names.some((name) => change.matches?.(name)) ? { ...change, isShared: true } : [];
  });
}

function keyOf({ message }: Problem): string {
  return /"([^"]+)"/.exec(message)?.[1] ?? '';
}

/** A row for many pages that names a front matter key excuses that key alone. */
function narrowed({ kind, change, isShared }: Change, problems: Problem[]): Problem[] {
  if (kind !== 'front-matter' || !isShared) return problems;
  const words = change.split(/[^\p{L}\p{N}_.:-]+/u).map((word) => word.replace(/[.:]$/, ''));
  const named = problems.filter((problem) => words.some((word) => `${keyOf(problem)}.`.startsWith(`${word}.`)));
  return named.length > 0 || /`|\w_\w|[a-z][A-Z]/.test(change) ? named : problems;
}

/** The problems that no row excuses, and one for each row that is incomplete or names no section of the source. */
export function applyLedger(
  problems: Problem[],
  changes: Change[],
  source: Page,
  excusable: readonly string[],
): { problems: Problem[]; excused: number } {
  if (changes.length === 0) return { problems, excused: 0 };
  const sections = new Set([ANY_SECTION, ...source.sections.map((section) => sectionKey(sectionName(section)))]);
  const faultOf = ({ section, kind, change, reason, isShared }: Change): string | undefined => {
    if (!change || !reason) return 'say both what changed and why';
    if (section === ANY_SECTION && excusable === WORDING_KINDS) return 'name one heading of the source';
    if (!isShared && !sections.has(sectionKey(section)))
      return `the source has no heading ${quote(section)}; above the first, write (top)`;
    if (kind === 'meaning' || excusable.includes(kind)) return undefined;
    return `the kind is one of meaning, ${excusable.join(', ')}; not ${quote(kind)}`;
  };
  const faults: Problem[] = [];
  const excused = new Set<Problem>();
  const byKind = groupBy(problems, ({ kind }): string => kind);
  for (const change of changes) {
    const fault = faultOf(change);
    if (fault) faults.push({ kind: 'ledger', severity: 'error', line: 1, message: `${change.where}: ${fault}.` });
    const isAnywhere = change.section === ANY_SECTION || (change.isShared && change.section === '');
    const here = byKind
      .get(change.kind)
      ?.filter(({ section }) => isAnywhere || sectionKey(section) === sectionKey(change.section));
    if (!fault) for (const problem of narrowed(change, here ?? [])) excused.add(problem);
  }
  return { problems: [...faults, ...problems.filter((problem) => !excused.has(problem))], excused: excused.size };
}
