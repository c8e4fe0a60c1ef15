// The ledger of deliberate changes: what a translation says differently from its source, and why.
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

export type Change = Record<(typeof LEDGER_COLUMNS)[number], string> & { where: string };

export function parseLedger(text: string, fileName: string): Change[] {
  if (!text.trim()) return [];
  return parseTsv(text, LEDGER_COLUMNS, fileName).map(({ line, cells }) => ({
    source_path: typedPath(cells.source_path).replace(/^\.\//, ''),
    section: oneLine(cells.section),
    kind: cells.kind.trim().toLowerCase(),
    change: oneLine(cells.change),
    reason: oneLine(cells.reason),
    where: `${fileName}, line ${line}`,
  }));
}

function sectionKey(name = ''): string {
  return oneLine(name.replace(/^#+ |`|\{ ?(#|\/\*)[^{}]*\}$/g, ''))
    .normalize('NFC')
    .toLowerCase();
}

/** The problems that no entry excuses, and one for each entry that is incomplete or names no section of the source. */
export function applyLedger(
  problems: Problem[],
  changes: Change[],
  source: Page,
  excusable: readonly string[],
): { problems: Problem[]; excused: number } {
  if (changes.length === 0) return { problems, excused: 0 };
  const sections = new Set(source.sections.map((section) => sectionKey(sectionName(section))));
  const faultOf = ({ section, kind, change, reason }: Change): string | undefined => {
    if (!change || !reason) return 'say both what changed and why';
    if (!sections.has(sectionKey(section)))
      return `the source has no heading ${quote(section)}; above the first, write (top)`;
    if (kind === 'meaning' || excusable.includes(kind)) return undefined;
    return `the kind is one of meaning, ${excusable.join(', ')}; not ${quote(kind)}`;
  };
  const faults: Problem[] = [];
  const excuses = new Set<string>();
  for (const change of changes) {
    const fault = faultOf(change);
    if (fault) faults.push({ kind: 'ledger', line: 1, message: `${change.where}: ${fault}.` });
    else excuses.add(`${change.kind} ${sectionKey(change.section)}`);
  }
  const left = problems.filter(({ kind, section }) => !excuses.has(`${kind} ${sectionKey(section)}`));
  return { problems: [...faults, ...left], excused: problems.length - left.length };
}
