// What must be carried over inside two blocks that correspond: code, markup and emphasis.

import { groupBy } from '../../../../platform/collections.ts';
import type { Block, Mark } from '../markdown/page.ts';
import { type ProblemKind, quote, type Report } from './problem.ts';
import type { Match } from './structure.ts';

export type CodePolicy = 'exact' | 'loose';

/** The marks of each side that the other lacks. Order does not count, since grammar changes it. */
export function unmatched(
  sources: Mark[],
  targets: Mark[],
  keyOf: (mark: Mark) => string = (mark) => mark.value,
): { missing: Mark[]; added: Mark[] } {
  const waiting = groupBy(sources, keyOf);
  const added = targets.filter((mark) => !waiting.get(keyOf(mark))?.pop());
  return { missing: [...waiting.values()].flat(), added };
}

export function reportMarks(
  [source, target]: Match,
  { missing, added }: { missing: Mark[]; added: Mark[] },
  { kind, name, advice = '' }: { kind: ProblemKind; name: string; advice?: string },
  report: Report,
): void {
  for (let index = 0; index < Math.max(missing.length, added.length); index++) {
    const [was, is] = [missing[index], added[index]];
    const lines = { line: is?.line ?? target.line, sourceLine: was?.line ?? source.line };
    const [before, after] = was && is ? differingParts(was.value, is.value) : [was?.value, is?.value];
    if (before === undefined) report(kind, lines, `The ${name} ${quote(after ?? '', 160)} is not in the source.`);
    else if (after === undefined) {
      const isRepeated = target.marks.some((mark) => mark.kind === was?.kind && mark.value === before);
      const how = isRepeated ? 'stands here less often than in the source' : 'is missing';
      report(kind, lines, `The ${name} ${quote(before, 160)} ${how}.${advice}`);
    } else report(kind, lines, `The ${name} ${quote(before, 160)} became ${quote(after, 160)}. Keep the source's.`);
  }
}

/** Long values from shortly before their first difference, so that a message shows it. */
function differingParts(was: string, is: string): [string, string] {
  let same = 0;
  while (same < was.length && was[same] === is[same]) same++;
  return same < 120 ? [was, is] : [`…${was.slice(same - 30)}`, `…${is.slice(same - 30)}`];
}

/** Editors add and strip spaces at the ends of lines, and no message could show them. */
function linesOf(code: string): string[] {
  return code.split('\n').map((line) => line.trimEnd());
}

function sameLines(was: string, is: string): boolean {
  return linesOf(was).join('\n') === linesOf(is).join('\n');
}

function checkCodeBlock([source, target]: Match, policy: CodePolicy, report: Report): void {
  if (!source.code || !target.code) return;
  const lines = { line: target.line, sourceLine: source.line };
  if (source.code.closed && !target.code.closed) report('truncated', lines, 'The code block is never closed.');
  else if (source.code.text.trim() && !target.code.text.trim()) report('code', lines, 'The code block is empty.');
  else if (policy === 'loose') return;
  else if (!sameLines(source.code.text, target.code.text)) {
    const [was, is] = [linesOf(source.code.text), linesOf(target.code.text)];
    const differing = was.findIndex((text, index) => text !== is[index]);
    const at = differing < 0 ? was.length : differing;
    report(
      'code',
      { line: target.line + at + 1, sourceLine: source.line + at + 1 },
      `In a code block, ${quote(was[at] ?? '')} became ${quote(is[at] ?? '')}. Copy code exactly, with its comments and spacing.`,
    );
  } else if (source.shape === target.shape && source.code.info !== target.code.info) {
    report('code', lines, `The code fence ${quote(source.code.info)} became ${quote(target.code.info)}. Copy it.`);
  }
}

/** A script without its strings and comments, which `loose` lets a translator change. */
function skeleton({ value }: Mark): string {
  return value.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|\/\*.*?\*\//g, '""').replace(/[\s;,]/g, '');
}

function ofKind(block: Block, kind: Mark['kind']): Mark[] {
  return block.marks.filter((mark) => mark.kind === kind);
}

const DELIMITERS = [
  ['strong', 'bold', /\*\*|__/g, 'strong'],
  ['emphasis', 'italic', /(?<!\*)\*(?!\*)|(?<!_)_(?!_)/g, 'em'],
  ['delete', 'struck', /~~/g, 'del'],
] as const;

function checkEmphasis([source, target]: Match, report: Report): void {
  for (const [kind, name, delimiter, tag] of DELIMITERS) {
    const [was, is] = [ofKind(source, kind), ofKind(target, kind)];
    if (is.length >= was.length) continue;
    const lines = { line: target.line, sourceLine: was[0]?.line ?? source.line };
    const stray = target.prose.match(delimiter) ?? [];
    if (stray.length > (source.prose.match(delimiter)?.length ?? 0)) {
      const advice = `Put a space outside each, move punctuation out of them, or write <${tag}>…</${tag}>.`;
      report('emphasis', lines, `The ${stray[0]} marks show as text instead of making it ${name}. ${advice}`);
    } else if (kind !== 'emphasis' && is.length === 0) {
      // Italics may go: many scripts have none, and use quotation marks instead.
      report('emphasis', lines, `The source has ${name} text here and the translation has none.`);
    }
  }
}

export function checkMarks(match: Match, policy: CodePolicy, report: Report): void {
  const [source, target] = match;
  checkCodeBlock(match, policy, report);
  if (source.marks.length + target.marks.length === 0) return;
  const differences = (kind: Mark['kind'], keyOf?: (mark: Mark) => string): ReturnType<typeof unmatched> =>
    unmatched(ofKind(source, kind), ofKind(target, kind), keyOf);

  const code = differences('code');
  // A translator may name a thing again where the source has a pronoun, or set one of the source's words as code.
  if (code.missing.length === 0 && code.added.length > 0) {
    const known = [source.prose, ...ofKind(source, 'code').map((mark) => mark.value)].join('\n').toLowerCase();
    code.added = code.added.filter((mark) => !known.includes(mark.value.toLowerCase()));
  }
  reportMarks(match, code, { kind: 'inline-code', name: 'inline code' }, report);
  reportMarks(match, differences('tag'), { kind: 'html', name: 'tag' }, report);
  reportMarks(match, differences('expression'), { kind: 'html', name: 'expression' }, report);
  const scripts = differences('script', policy === 'loose' ? skeleton : undefined);
  reportMarks(match, scripts, { kind: 'html', name: 'script' }, report);
  reportMarks(match, differences('footnote'), { kind: 'link', name: 'footnote reference' }, report);
  checkEmphasis(match, report);
}
