import { type Blocks, type Fact, rowDetails, type VisibleBlock, visible } from '../blocks.ts';
import { captionOf, chartAsText } from '../charts/text.ts';
import { plainText } from '../inline.ts';
import { diffLines, numberedSource } from '../layout.ts';
import { colour } from './colour.ts';
import { tableLines } from './table.ts';
import { hanging, type Line, lineOf, spaces, widthOf, wrap } from './text.ts';

export interface Screen {
  /** In columns. By default nothing is wrapped. */
  width?: number;
  colour?: boolean;
}

const CHART_WIDTH = 100;

function factLines(facts: Fact[], width: number): Line[] {
  const labels = facts.map(([label]) => lineOf(`${label}: `, 'bold'));
  // Outside a terminal the values are not aligned, so that a script can search for `Label: value`.
  const room = width === Infinity ? 0 : Math.max(0, ...labels.map(widthOf).filter((size) => size <= width / 3));
  return labels.flatMap((label, index) => {
    const value = lineOf(facts[index]?.[1]);
    return widthOf(label) > room
      ? wrap([...label, ...value], width)
      : hanging([...label, spaces(room - widthOf(label))], value, width);
  });
}

function indented(margin: Line, blocks: Blocks, width: number): Line[] {
  return linesOf(blocks, width - widthOf(margin)).map((line) => [...margin, ...line]);
}

function blockLines(block: VisibleBlock, width: number): Line[] {
  if ('chart' in block) {
    const drawn = chartAsText(block, Math.min(width, CHART_WIDTH));
    const caption = captionOf(block);
    return [
      ...(caption ? wrap(lineOf(caption, 'bold'), width) : []),
      ...(Array.isArray(drawn) ? drawn.map((line) => lineOf(line)) : tableLines(drawn, width)),
    ];
  }
  if ('title' in block) return wrap(lineOf(block.title, 'title'), width);
  if ('section' in block) return [...wrap(lineOf(block.section, 'title'), width), ...linesOf(block.blocks, width)];
  if ('heading' in block) return wrap(lineOf(block.heading, 'bold'), width);
  if ('paragraph' in block) return plainText(block.paragraph) ? wrap(lineOf(block.paragraph, block.tone), width) : [];
  if ('facts' in block)
    return factLines(
      block.facts.filter((fact) => Array.isArray(fact)),
      width,
    );
  if ('list' in block) {
    const { list, start } = block;
    const marker = (index: number): string =>
      start === undefined ? '- ' : `${start + index}. `.padStart(String(start + list.length - 1).length + 2);
    return list.filter(plainText).flatMap((item, index) => hanging(lineOf(marker(index)), lineOf(item), width));
  }
  if ('table' in block) {
    const details = linesOf(rowDetails(block, 'terminal'), width);
    return [...tableLines(block, width), ...(details.length > 0 ? [[], ...details] : [])];
  }
  if ('source' in block)
    return numberedSource(block)
      .split('\n')
      .map((text) => [{ text, style: block.firstLine !== undefined && text.startsWith('>') ? 'warn' : undefined }]);
  if ('diff' in block) return diffLines(block.diff).map(({ text, tone }) => [{ text, style: tone }]);
  if ('card' in block) return indented([{ text: '│ ', style: block.tone ?? 'muted' }], block.card, width);
  return [...wrap(lineOf(block.details, 'bold'), width), ...indented([spaces(2)], block.blocks, width)];
}

function linesOf(blocks: Blocks, width: number): Line[] {
  return visible(blocks, 'terminal')
    .map((block) => blockLines(block, width))
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? [[], ...lines] : lines));
}

function printLine(line: Line, inColour: boolean): string {
  const runs: Line = [];
  for (const { text, style } of line) {
    const last = runs.at(-1);
    if (last && last.style === style) last.text += text;
    else runs.push({ text, style });
  }
  return runs
    .map(({ text, style }) => (inColour && style && text.trim() ? colour(style, text) : text))
    .join('')
    .replaceAll('\u00a0', ' ')
    .trimEnd();
}

export function renderTerminal(blocks: Blocks, { width = Infinity, colour = false }: Screen = {}): string {
  return linesOf(blocks, width)
    .map((line) => printLine(line, colour))
    .join('\n');
}
