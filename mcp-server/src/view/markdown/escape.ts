import { oneLine, printable } from '../../platform/text.ts';

/** Outside text as one line of Markdown that renders as that text, in a table cell too. */
export function markdownText(text: string): string {
  return oneLine(printable(text))
    .replace(/[\\`*[\]|~]|<(?=[a-z/!?])|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/giu, '\\$&')
    .replace(/^([#>]|[+-](?=[\s-]|$))/, '\\$1')
    .replace(/^(\d+)([.)])(?=\s|$)/, '$1\\$2');
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

export function inlineCode(text: string): string {
  const code = oneLine(printable(text));
  const ticks = '`'.repeat(longestBacktickRun(code) + 1);
  return ticks.length > 1 || code === '' ? `${ticks} ${code} ${ticks}` : `${ticks}${code}${ticks}`;
}

export function codeBlock(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${language}\n${printable(text).trimEnd()}\n${fence}`;
}

/** Cells are Markdown: pass outside text through `markdownText` or `inlineCode` first. */
export function markdownTable(header: string[], rows: (string | number)[][], { padded = false } = {}): string {
  const escapePipes = (cell: string | number): string =>
    String(cell).replace(/(\\*)\|/g, (pipe, slashes: string) => (slashes.length % 2 ? pipe : `${slashes}\\|`));
  const cells = [header, ...rows].map((row) => row.map(escapePipes));
  const widths = header.map((_, column) =>
    padded ? cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 3) : 0,
  );
  const rule = widths.map((width) => '-'.repeat(width || 3));
  return cells
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}
