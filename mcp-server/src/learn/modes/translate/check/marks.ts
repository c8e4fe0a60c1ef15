// What must be carried over inside two blocks that correspond: code, markup and emphasis.

import { groupBy } from '../../../../platform/collections.ts';
import type { IdRules } from '../markdown/heading-ids.ts';
import type { Block, Mark } from '../markdown/page.ts';
import type { Pair } from './align.ts';
import type { CodePolicy } from './code-blocks.ts';
import { holdsWord, isReworded, isStillThere, isTranslatable } from './inline-code.ts';
import { nameOf } from './markup-losses.ts';
import { overlap } from './overlap.ts';
import { became, type ProblemKind, quote, type Report } from './problem.ts';
import type { Match } from './structure.ts';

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

interface MarkWording {
  kind: ProblemKind;
  name: string;
  advice?: string;
  /** What to do about a changed value, where keeping the source's would not help. */
  fixFor?(is: string): string | undefined;
  /** Whether a reader loses nothing by this change, or by this loss if `is` is absent. */
  isHarmless?(was: string, is: string | undefined): boolean;
}

const MAX_PAIRINGS = 2500;

/** Each mark that is gone with the one that seems to stand for it, and then the added ones that are left. */
function replacements(missing: Mark[], added: Mark[], isHarmless: MarkWording['isHarmless']): Pair<Mark>[] {
  const left = new Set(added);
  const partners = new Map<Mark, Mark>();
  const candidates = (missing.length * added.length > MAX_PAIRINGS ? [] : missing)
    .flatMap((was, from) =>
      added.map((is, to) => {
        const isExcused = isHarmless?.(was.value, is.value) && !isHarmless(was.value, undefined);
        return { was, is, score: overlap(was.value, is.value) + (isExcused ? 1 : 0) + (from === to ? 0.05 : 0) };
      }),
    )
    .sort((a, b) => b.score - a.score);
  for (const { was, is, score } of candidates) {
    const isLikely = score >= 0.5 || missing.length === added.length;
    if (isLikely && !partners.has(was) && left.delete(is)) partners.set(was, is);
  }
  return [
    ...missing.map((was) => [was, partners.get(was)] as Pair<Mark>),
    ...[...left].map((is): Pair<Mark> => [undefined, is]),
  ];
}

export function reportMarks(
  [source, target]: Match,
  { missing, added }: { missing: Mark[]; added: Mark[] },
  { kind, name, advice = '', fixFor, isHarmless }: MarkWording,
  report: Report,
): void {
  for (const [was, is] of replacements(missing, added, isHarmless)) {
    const lines = { line: is?.line ?? target.line, sourceLine: was?.line ?? source.line };
    if (!was) {
      report(kind, lines, `The ${name} ${quote(is.value, 160)} is not in the source.`, 'warning');
      continue;
    }
    const isRepeated = target.marks.some((mark) => mark.kind === was.kind && mark.value === was.value);
    // Tags come in pairs, so one fewer breaks the page where one fewer link or name does not.
    const isMild =
      (isRepeated && !nameOf(was) && !(is && overlap(was.value, is.value) >= 0.75)) ||
      isHarmless?.(was.value, is?.value);
    // A translator may leave out one name and set another of the source's words as code.
    const isChance = is && overlap(was.value, is.value) < 0.5 && holdsWord(source.prose, is.value);
    const [before, after] = is ? differingParts(was.value, is.value) : [was.value];
    const what =
      after === undefined
        ? `${quote(before, 160)} ${isRepeated ? 'stands here less often than in the source' : 'is missing'}.${advice}`
        : `${became(before, after, 160)}. ${(is && fixFor?.(is.value)) ?? "Keep the source's."}`;
    const loss = { mark: was, replacement: isChance ? undefined : is };
    report(kind, lines, `The ${name} ${what}`, isMild ? 'warning' : 'error', loss);
  }
}

/** Long values from shortly before their first difference, so that a message shows it. */
function differingParts(was: string, is: string): [string, string] {
  let same = 0;
  while (same < was.length && was[same] === is[same]) same++;
  return same < 120 ? [was, is] : [`…${was.slice(same - 30)}`, `…${is.slice(same - 30)}`];
}

/** A script without its strings and comments, which `loose` lets a translator change. */
function skeleton({ value }: Mark): string {
  return value.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|\/\*.*?\*\//g, '""').replace(/[\s;,]/g, '');
}

/** A translation that lags behind names an older version, and is otherwise whole. */
function isOtherVersion(was: string, is = ''): boolean {
  const [before, after] = [was, is].map((text) => text.replace(/(?<![\d.])\d+(\.\d+){1,2}(?!\.?\d)/g, ''));
  return before === after && /v\W*\d|\w[-@]\d|\d\.\d+\.\d/.test(was);
}

const VIDEO = /^(youtube|vimeo|bilibili|video)$/i;
const LOOKS = /^(style|width|height|align|valign|target|rel|loading|size|border|frameborder|open|colspan|rowspan)\b/i;

/** It is the same element, with more or fewer attributes, or other looks. */
function isRestyled(was: string, is = ''): boolean {
  const [before = [], after = []] = [was, is].map(
    (tag): string[] => tag.slice(1, -1).match(/[^\s"]+("[^"]*")?/g) ?? [],
  );
  const keeps = (parts: string[], others: string[]): boolean =>
    parts.every((part) => LOOKS.test(part) || others.includes(part) || others.includes(part.replace(/=.*/, '=…')));
  return before[0] === after[0] && (keeps(before, after) || keeps(after, before));
}

/**
 * Hugo has two kinds of bracket for the same shortcode. A label may have lost its quotes or its capital, a word after
 * a file's name is usually one too, and a video may exist in the new language.
 */
function isSameShortcode(was: string, is = ''): boolean {
  const [before = [], after = []] = [was, is].map(
    (tag): string[] => /^\{(?:\{[%<]|%)(.*)[%>]\}\}?$/.exec(tag)?.[1]?.trim().split(' ') ?? [],
  );
  if (before[0] === undefined || before[0] !== after[0]) return false;
  const endsInLabel = before.at(-1) === '…' || /\.\w+"? \p{L}+$/u.test(before.join(' '));
  // A tab's name is its label, and a file may be named from the site's root.
  const essence = (words: string[]): string =>
    words.join(' ').replace(/(?<=^tab )name=("[^"]*"|…)|(?<==")\.?\/(?=[\w/.-]+\.\w+")/g, '');
  return (
    VIDEO.test(before[0]) ||
    essence(before) === essence(after) ||
    (endsInLabel && after.length >= before.length && before.slice(0, -1).every((word, at) => word === after[at]))
  );
}

/** A number or a letter may be written as a word, and a formula may be spelled out further. */
function isRespelled(was: string, is?: string): boolean {
  if (is === undefined) return /^\$([\d.]+|\p{L})\$$/u.test(was);
  const [before = '', after = ''] = [was, is].map((formula) => formula.replace(/\$|\\(cdot|times)/g, ''));
  return before === after || (before.length === 1 && after.includes(before)) || after.includes(`(${before})`);
}

function ofKind(block: Block, kind: Mark['kind']): Mark[] {
  return block.marks.filter((mark) => mark.kind === kind);
}

const DELIMITERS = [
  ['strong', 'bold', /\*\*|__/g, 'strong'],
  ['emphasis', 'italic', /(?<!\*)\*(?!\*)|(?<!_)_(?!_)/g, 'em'],
  ['delete', 'struck', /~~/g, 'del'],
] as const;

function checkEmphasis([source, target]: Match, site: IdRules | undefined, report: Report): void {
  for (const [kind, name, delimiter, tag] of DELIMITERS) {
    const [was, is] = [ofKind(source, kind), ofKind(target, kind)];
    if (is.length >= was.length) continue;
    const lines = { line: target.line, sourceLine: was[0]?.line ?? source.line };
    const stray = target.prose.match(delimiter) ?? [];
    // MkDocs' parser pairs stars whatever stands beside them.
    if (site?.generator === 'MkDocs' && stray[0]?.startsWith('*') && stray.length % 2 === 0) continue;
    if (stray.length > (source.prose.match(delimiter)?.length ?? 0)) {
      const advice = `Put a space outside each, move punctuation out of them, or write <${tag}>…</${tag}>.`;
      report(
        'emphasis',
        lines,
        `The ${stray[0]} marks show as text instead of making it ${name}. ${advice}`,
        'warning',
      );
    } else if (kind !== 'emphasis' && is.length === 0) {
      // Italics may go: many scripts have none, and use quotation marks instead.
      report('emphasis', lines, `The source has ${name} text here and the translation has none.`, 'warning');
    }
  }
}

export function checkMarks(match: Match, policy: CodePolicy, site: IdRules | undefined, report: Report): void {
  const [source, target] = match;
  if (source.marks.length + target.marks.length === 0) return;
  const differences = (kind: Mark['kind'], keyOf?: (mark: Mark) => string): ReturnType<typeof unmatched> =>
    unmatched(ofKind(source, kind), ofKind(target, kind), keyOf);

  const code = differences('code');
  // A translator may name a thing again where the source has a pronoun, or set one of the source's words as code.
  if (code.missing.length === 0 && code.added.length > 0) {
    const known = [source.prose, ...ofKind(source, 'code').map((mark) => mark.value)].join('\n').toLowerCase();
    code.added = code.added.filter((mark) => !known.includes(mark.value.toLowerCase()));
  }
  const isHarmless = (was: string, is?: string): boolean =>
    isStillThere(was, is, target) ||
    isReworded(was, is) ||
    (policy === 'loose' && (isTranslatable(was, is) || isOtherVersion(was, is)));
  reportMarks(match, code, { kind: 'inline-code', name: 'inline code', isHarmless }, report);
  reportMarks(
    match,
    differences('tag'),
    { kind: 'html', name: 'tag', isHarmless: (was, is) => isRestyled(was, is) || isOtherVersion(was, is) },
    report,
  );
  reportMarks(
    match,
    differences('expression'),
    { kind: 'html', name: 'expression', isHarmless: isSameShortcode },
    report,
  );
  reportMarks(match, differences('formula'), { kind: 'html', name: 'formula', isHarmless: isRespelled }, report);
  const isProgram = (was: string, is?: string): boolean => policy === 'loose' && is !== undefined && was.length > 200;
  const scripts = differences('script', policy === 'loose' ? skeleton : undefined);
  reportMarks(match, scripts, { kind: 'html', name: 'script', isHarmless: isProgram }, report);
  reportMarks(
    match,
    differences('footnote'),
    { kind: 'link', name: 'footnote reference', isHarmless: (_, is) => is !== undefined },
    report,
  );
  checkEmphasis(match, site, report);
}
