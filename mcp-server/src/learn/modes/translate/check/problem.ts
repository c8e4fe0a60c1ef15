import { oneLine, printable, truncate } from '../../../../platform/text.ts';
import type { Block, Mark } from '../markdown/page.ts';

export const PROBLEM_KINDS = [
  'source',
  'file',
  'syntax',
  'front-matter',
  'heading',
  'section',
  'anchor',
  'link',
  'image',
  'code',
  'inline-code',
  'emphasis',
  'table',
  'list',
  'admonition',
  'html',
  'passage',
  'untranslated',
  'truncated',
  'glossary',
  'ledger',
] as const;

export type ProblemKind = (typeof PROBLEM_KINDS)[number];

/** An error breaks the page or loses content. A warning is about wording or form, or is in doubt. */
export const SEVERITIES = ['error', 'warning'] as const;

export type Severity = (typeof SEVERITIES)[number];

export interface Problem {
  kind: ProblemKind;
  severity: Severity;
  /** In the translation; in the source for the kind `source`. */
  line: number;
  message: string;
  sourceLine?: number;
  /** The source's heading above it. */
  section?: string;
  /** Names an error that breaks nothing, and that a site may make on every page on purpose. It is not shown. */
  habit?: string;
}

/** Where a difference is, on both sides. */
export interface Lines {
  line: number;
  sourceLine: number;
}

/** What seems lost: words of about this weight, a block, a mark in whose place another may stand, or a key's value. */
export type Loss = { size: number } | { block: Block } | { mark: Mark; replacement?: Mark } | { key: string };

/** A problem is an error unless it says otherwise. */
export type Report = (kind: ProblemKind, lines: Lines, message: string, severity?: Severity, loss?: Loss) => void;

export function failsAt(threshold: Severity, { severity }: Problem): boolean {
  return threshold === 'warning' || severity === 'error';
}

export function quote(text: string, maxLength = 80): string {
  return `"${truncate(oneLine(printable(text)), maxLength)}"`;
}

const SPACES: Record<string, string> = {
  ' ': 'a space',
  '\t': 'a tab',
  '\n': 'a line break',
  '\u00a0': 'a no-break space',
};

function nameOfCharacter(character: string | undefined): string {
  if (character === undefined) return 'nothing';
  if (/[\p{L}\p{N}]/u.test(character)) return character;
  return SPACES[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Says that one text became another. Where their quotations look the same, it names the first character that differs. */
export function became(was: string, is: string, maxLength?: number): string {
  const [before, after] = [quote(was, maxLength), quote(is, maxLength)];
  const change = `${before} became ${after}`;
  const looks = (text: string): string => text.normalize('NFC').replace(/\p{Cf}/gu, '');
  if (was === is || looks(before) !== looks(after)) return change;
  const [source, target] = [[...was], [...is]];
  const differing = source.findIndex((character, at) => character !== target[at]);
  const at = differing < 0 ? source.length : differing;
  return `${change}: at character ${at + 1} it has ${nameOfCharacter(target[at])} in place of ${nameOfCharacter(source[at])}`;
}
