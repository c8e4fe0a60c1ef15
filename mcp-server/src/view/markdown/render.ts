import { type Blocks, cellsOf, rowDetails, type Table, type VisibleBlock, visible } from '../blocks.ts';
import { captionOf, chartAsText } from '../charts/text.ts';
import { type Inline, type Part, partsOf, plainText, textOf } from '../inline.ts';
import { numberedSource } from '../layout.ts';
import { codeBlock, inlineCode, markdownTable, markdownText } from './escape.ts';

const CHART_WIDTH = 80;

/** Markdown has no colours, and our ids are not its anchors. */
function isPlain(part: Part): boolean {
  return typeof part === 'string' || 'text' in part || ('link' in part && part.to.startsWith('#'));
}

function printText(text: string): string {
  if (text.trim() === '') return text && ' ';
  // Brackets after a word, with no address after them, cannot be a link. They read better unescaped.
  const escaped = markdownText(text).replace(/(?<= )\\\[([\w ,]*)\\\](?![(:])/g, '[$1]');
  return `${/^\s/.test(text) ? ' ' : ''}${escaped}${/\s$/.test(text) ? ' ' : ''}`;
}

function printPart(part: Part): string {
  if (typeof part === 'string') return printText(part);
  if ('meter' in part) return textOf(part);
  if ('code' in part) return inlineCode(part.code);
  const text = markdownText(textOf(part));
  if (!('link' in part)) return text && `**${text}**`;
  const address = part.to
    .replace(/[\s\p{Cc}<>\\|`]/gu, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return `[${text}](${address})`;
}

function printInline(inline: Inline): string {
  // Neighbouring plain parts are joined, so that they are escaped as the one text that they are.
  const parts: Part[] = [];
  for (const part of partsOf(inline))
    parts.push(isPlain(part) ? `${typeof parts.at(-1) === 'string' ? parts.pop() : ''}${textOf(part)}` : part);
  // An exclamation mark before a link would make it an image.
  return parts
    .map(printPart)
    .reduce((line, next) => (next.startsWith('[') ? line.replace(/!$/, '\\!') : line) + next, '')
    .replace(/^ +| +$/g, '');
}

function printTable(block: Table, depth: number): string {
  const rows = block.rows.map((row) => block.table.map((_, column) => printInline(cellsOf(row)[column])));
  const table = markdownTable(block.table.map(printInline), rows, block);
  return `${table}\n\n${printBlocks(rowDetails(block, 'markdown'), depth)}`.trimEnd();
}

function printTitle(title: string, level = 1): string {
  // A lone tilde, as in `HEAD~5`, strikes nothing out.
  const text = title.split('~').length === 2 ? markdownText(title).replace('\\~', '~') : markdownText(title);
  return `${'#'.repeat(level)} ${text}`;
}

function printBlock(block: VisibleBlock, depth: number): string {
  if ('chart' in block) {
    const drawn = chartAsText(block, CHART_WIDTH);
    const body = Array.isArray(drawn)
      ? codeBlock(drawn.map((line) => plainText(line).trimEnd()).join('\n'))
      : printTable(drawn, depth);
    return `${printInline({ strong: captionOf(block) ?? '' })}\n\n${body}`.trimStart();
  }
  if ('title' in block) return printTitle(block.title, block.level);
  if ('section' in block)
    return `${printTitle(block.section, Math.min(6, depth + 2))}\n\n${printBlocks(block.blocks, depth + 1)}`;
  if ('heading' in block) return `### ${printInline(block.heading)}`;
  if ('paragraph' in block) return printInline(block.paragraph);
  if ('facts' in block) {
    const lines = block.facts.flatMap((fact) => (fact ? printInline([{ strong: `${fact[0]}:` }, ' ', fact[1]]) : []));
    return block.spaced ? lines.join('\n\n') : lines.map((line) => `- ${line}`).join('\n');
  }
  if ('list' in block) {
    const { list, start } = block;
    const items = list.map(printInline).filter(Boolean);
    return items.map((item, index) => `${start === undefined ? '-' : `${start + index}.`} ${item}`).join('\n');
  }
  if ('table' in block) return printTable(block, depth);
  if ('source' in block) return codeBlock(numberedSource(block));
  if ('diff' in block) return codeBlock(block.diff, 'diff');
  if ('card' in block) return printBlocks(block.card, depth + 1);
  return printBlocks([{ paragraph: { strong: plainText(block.details) } }, ...block.blocks], depth + 1);
}

function printBlocks(blocks: Blocks, depth: number): string {
  return visible(blocks, 'markdown')
    .map((block) => printBlock(block, depth))
    .filter(Boolean)
    .join('\n\n');
}

export function renderMarkdown(blocks: Blocks): string {
  return printBlocks(blocks, 0);
}
