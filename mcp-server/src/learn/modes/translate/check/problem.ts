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
