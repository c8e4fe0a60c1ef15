// What must be carried over inside two blocks that correspond: code, markup and emphasis.

import { groupBy } from '../../../../platform/collections.ts';
import type { IdRules } from '../markdown/heading-ids.ts';
import type { Block, Mark } from '../markdown/page.ts';
import type { CodePolicy } from './code-blocks.ts';
import { isReworded, isStillThere, isTranslatable } from './inline-code.ts';
import { type ProblemKind, quote, type Report } from './problem.ts';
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
  /** Whether a reader loses nothing by this change, or by this loss if `is` is absent. */
  isHarmless?(was: string, is: string | undefined): boolean;
}

export function reportMarks(
  [source, target]: Match,
  { missing, added }: { missing: Mark[]; added: Mark[] },
  { kind, name, advice = '', isHarmless }: MarkWording,
  report: Report,
): void {
  for (let index = 0; index < Math.max(missing.length, added.length); index++) {
    const [was, is] = [missing[index], added[index]];
    const lines = { line: is?.line ?? target.line, sourceLine: was?.line ?? source.line };
    const [before, after] = was && is ? differingParts(was.value, is.value) : [was?.value, is?.value];
    const isRepeated = target.marks.some((mark) => mark.kind === was?.kind && mark.value === was.value);
    // Tags come in pairs, so one fewer breaks the page where one fewer link or name does not.
    const isMild = !was || (isRepeated && kind !== 'html') || isHarmless?.(was.value, is?.value);
    const loss = was && kind === 'html' ? { marks: [was] } : was && !is ? { text: was.value } : undefined;
    const say = (message: string): void => report(kind, lines, message, isMild ? 'warning' : 'error', loss);
    if (before === undefined) say(`The ${name} ${quote(after ?? '', 160)} is not in the source.`);
    else if (after === undefined) {
      say(
        `The ${name} ${quote(before, 160)} ${isRepeated ? 'stands here less often than in the source' : 'is missing'}.${advice}`,
      );
    } else say(`The ${name} ${quote(before, 160)} became ${quote(after, 160)}. Keep the source's.`);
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

function onlyAddsAttributes(was: string, is = ''): boolean {
  const [before = [], after = []] = [was, is].map((tag) => tag.slice(1, -1).split(' '));
  return before[0] === after[0] && before.every((part) => after.includes(part));
}

/** Hugo has two kinds of bracket for the same shortcode. */
function isSameShortcode(was: string, is = ''): boolean {
  return /^\{\{[%<]/.test(was) && was.slice(3, -3) === is.slice(3, -3);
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
      report('emphasis', lines, `The ${stray[0]} marks show as text instead of making it ${name}. ${advice}`);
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
    isStillThere(was, is, target) || isReworded(was, is) || (policy === 'loose' && isTranslatable(was, is));
  reportMarks(match, code, { kind: 'inline-code', name: 'inline code', isHarmless }, report);
  reportMarks(match, differences('tag'), { kind: 'html', name: 'tag', isHarmless: onlyAddsAttributes }, report);
  reportMarks(
    match,
    differences('expression'),
    { kind: 'html', name: 'expression', isHarmless: isSameShortcode },
    report,
  );
  reportMarks(match, differences('formula'), { kind: 'html', name: 'formula' }, report);
  const scripts = differences('script', policy === 'loose' ? skeleton : undefined);
  reportMarks(match, scripts, { kind: 'html', name: 'script' }, report);
  reportMarks(match, differences('footnote'), { kind: 'link', name: 'footnote reference' }, report);
  checkEmphasis(match, site, report);
}
