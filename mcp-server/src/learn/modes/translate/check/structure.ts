// Which block of the translation stands for which block of the source, and which have no partner.

import { type Block, type BlockKind, type Page, readable, sectionName } from '../markdown/page.ts';
import { align, type Pair } from './align.ts';
import { type ProblemKind, quote, type Report } from './problem.ts';
import { findRecast, followMoves, regroup } from './regroup.ts';

export type Match = [source: Block, target: Block];

const NAMES: Record<BlockKind, [name: string, kind: ProblemKind]> = {
  heading: ['heading', 'heading'],
  paragraph: ['paragraph', 'passage'],
  code: ['code block', 'code'],
  list: ['list', 'list'],
  item: ['list item', 'list'],
  table: ['table', 'table'],
  row: ['table row', 'table'],
  cell: ['table cell', 'table'],
  quote: ['block quote', 'passage'],
  admonition: ['admonition marker', 'admonition'],
  html: ['markup', 'html'],
  rule: ['horizontal rule', 'passage'],
  footnote: ['footnote', 'passage'],
};

const LANGUAGE_ALIASES = [
  ['js', 'javascript'],
  ['ts', 'typescript'],
  ['py', 'python'],
  ['yml', 'yaml'],
  ['md', 'markdown'],
  ['sh', 'bash', 'shell', 'zsh', 'console'],
  ['', 'text', 'txt', 'plaintext', 'none'],
];

function firstWords(block: Block | undefined): string {
  if (!block) return '';
  const tag = block.marks.find((mark) => mark.value)?.value;
  return (
    block.code?.text ||
    (/\p{L}/u.test(block.prose) ? readable(block.prose) : tag) ||
    readable(block.prose) ||
    firstWords(block.children[0])
  );
}

function describe(block: Block): string {
  const words = block.kind === 'admonition' ? block.shape : (block.heading?.title ?? firstWords(block));
  return `${NAMES[block.kind][0]}${words ? ` ${quote(words, 60)}` : ''}`;
}

interface Likeness {
  /** What survives translation: code, addresses, numbers, the kinds of its children. */
  traits: Set<string>;
  size: number;
}

function likenessOf(block: Block): Likeness {
  const likeness = { traits: new Set<string>(), size: 1 };
  const visit = (part: Block): void => {
    for (const mark of part.marks) likeness.traits.add(mark.kind + mark.value);
    for (const number of part.prose.match(/\d+/g) ?? []) likeness.traits.add(number);
    if (part.code) likeness.traits.add(part.code.text.slice(0, 40));
    likeness.size += Buffer.byteLength(part.prose);
    part.children.forEach(visit);
  };
  visit(block);
  return likeness;
}

function openingOf({ children: [first] }: Block): string | undefined {
  return first?.marks.map((mark) => mark.kind + mark.value).join();
}

function pairBlocks(sources: Block[], targets: Block[]): Pair<Block>[] {
  if (sources.length === targets.length && sources.every((block, index) => block.kind === targets[index]?.kind)) {
    return sources.map((block, index) => [block, targets[index] as Block]);
  }
  const likeness = new Map([...sources, ...targets].map((block) => [block, likenessOf(block)]));
  return align(sources, targets, (source, target) => {
    if (source.kind !== target.kind) return 0;
    const [a, b] = [likeness.get(source), likeness.get(target)] as [Likeness, Likeness];
    let shared = 0;
    for (const trait of a.traits) if (b.traits.has(trait)) shared++;
    const id = source.heading?.id;
    const sameId = id !== undefined && (id === target.heading?.id || target.heading?.aliases.includes(id));
    return (
      1 +
      (sameId ? 8 : 0) +
      (source.shape === target.shape ? 1 : 0) +
      (source.kind === 'item' && openingOf(source) === openingOf(target) ? 3 : 0) +
      (source.children.length === target.children.length ? 0.5 : 0) +
      (3 * (shared + 0.5)) / (a.traits.size + b.traits.size - shared + 1) +
      Math.min(a.size, b.size) / Math.max(a.size, b.size)
    );
  });
}

function lastLine(block: Block): number {
  const last = block.children.at(-1);
  return last ? lastLine(last) : block.line;
}

function walk(sources: Block[], targets: Block[], line: number, sourceLine: number, out: Walk): void {
  const pairs = followMoves(regroup(pairBlocks(sources, targets), out.report), out.report);
  const recast = findRecast(pairs);
  for (const [source, target] of pairs) {
    const lines = { line: target?.line ?? line, sourceLine: source?.line ?? sourceLine };
    if (source && target) {
      if (source.shape !== target.shape) {
        const isAlias =
          source.code && LANGUAGE_ALIASES.some((names) => names.includes(source.shape) && names.includes(target.shape));
        const [was, is] = [source, target].map(({ shape }) => shape || 'plain');
        out.report(
          NAMES[source.kind][1],
          lines,
          `The ${describe(source)} is ${was} in the source and ${is} here.`,
          isAlias ? 'warning' : 'error',
        );
      }
      compare(source, target, out);
    } else if (source?.heading) {
      out.report('section', lines, `The section ${quote(sectionName(source))} is missing. Translate it, in its place.`);
    } else if (source && recast.has(source)) {
      out.report(
        NAMES[source.kind][1],
        lines,
        `The ${describe(source)} is missing, and other blocks stand in its place.`,
        'warning',
      );
    } else if (source) {
      out.report(
        NAMES[source.kind][1],
        lines,
        `The ${describe(source)} is missing.`,
        source.kind === 'rule' ? 'warning' : 'error',
      );
    } else {
      const kind = target.heading ? 'section' : NAMES[target.kind][1];
      out.report(kind, lines, `The ${describe(target)} is not in the source. Remove it.`, 'warning');
    }
    if (target) line = lastLine(target);
    if (source) sourceLine = source.line;
  }
}

interface Walk {
  report: Report;
  matches: Match[];
}

function compare(source: Block, target: Block, out: Walk): void {
  out.matches.push([source, target]);
  if (source.heading && source.children.length > 0 && target.children.length === 0) {
    const lines = { line: target.line, sourceLine: source.line };
    out.report('section', lines, `The section ${quote(sectionName(source))} has lost its body. Translate all of it.`);
  } else if (source.children.length + target.children.length > 0) {
    walk(source.children, target.children, target.line, source.line, out);
  }
}

/** Reports what is missing, added or of another shape, and returns the blocks that correspond. */
export function compareStructure(source: Page, target: Page, report: Report): Match[] {
  const out: Walk = { report, matches: [] };
  const [sourceTop, ...sources] = source.sections;
  const [targetTop, ...targets] = target.sections;
  if (sourceTop && targetTop) compare(sourceTop, targetTop, out);
  walk(sources, targets, targetTop ? lastLine(targetTop) : 1, 1, out);
  return out.matches;
}
