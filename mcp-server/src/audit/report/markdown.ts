import { codeBlock, inlineCode, markdownTable, markdownText } from '../../platform/markdown.ts';
import type { Report } from '../model/schema/report.ts';
import { type Block, type Blocks, type Inline, present } from './document.ts';
import { sectionsOf } from './sections/index.ts';
import { headerBlocks, titleOf } from './sections/overview.ts';

type Part = Exclude<Inline, Inline[] | { finding: string } | number | false | undefined>;

/** Neighbouring strings are joined, so that they are escaped as the one text that they are. */
function partsOf(inline: Inline, parts: Part[] = []): Part[] {
  if (Array.isArray(inline)) for (const each of inline) partsOf(each, parts);
  else if (typeof inline === 'object' && 'finding' in inline) partsOf(inline.finding, parts);
  else if (typeof inline === 'object') parts.push(inline);
  else if (inline !== false && inline !== undefined)
    parts.push(typeof parts.at(-1) === 'string' ? `${parts.pop()}${inline}` : `${inline}`);
  return parts;
}

function printPart(part: Part): string {
  if (typeof part !== 'string')
    return 'code' in part ? inlineCode(part.code) : `**${markdownText('strong' in part ? part.strong : part.badge)}**`;
  return part.trim() === ''
    ? part && ' '
    : `${/^\s/.test(part) ? ' ' : ''}${markdownText(part)}${/\s$/.test(part) ? ' ' : ''}`;
}

function printInline(inline: Inline): string {
  return partsOf(inline).map(printPart).join('').trim();
}

function printSource({ source, firstLine, markedLine }: Extract<Block, { source: string }>): string {
  if (firstLine === undefined) return codeBlock(source);
  const lines = source.split('\n');
  const width = String(firstLine + lines.length - 1).length;
  const numbered = lines.map((text, index) =>
    `${firstLine + index === markedLine ? '>' : ' '} ${String(firstLine + index).padStart(width)} | ${text}`.trimEnd(),
  );
  return codeBlock(numbered.join('\n'));
}

function printBlock(block: Block): string {
  if ('heading' in block) return `### ${printInline(block.heading)}`;
  if ('paragraph' in block) return printInline(block.paragraph);
  if ('list' in block)
    return block.list
      .map(printInline)
      .filter(Boolean)
      .map((item) => `- ${item}`)
      .join('\n');
  if ('table' in block)
    return markdownTable(
      block.table.map(markdownText),
      block.rows.map((row) => row.map(printInline)),
    );
  if ('source' in block) return printSource(block);
  return 'card' in block ? printBlocks(block.card) : '';
}

function printBlocks(blocks: Blocks): string {
  return present(blocks).map(printBlock).filter(Boolean).join('\n\n');
}

export function renderMarkdown(report: Report): string {
  const sections = sectionsOf(report).map(({ title, blocks }) => `## ${title}\n\n${printBlocks(blocks)}`);
  return `${[`# ${markdownText(titleOf(report))}`, printBlocks(headerBlocks(report)), ...sections].join('\n\n')}\n`;
}
