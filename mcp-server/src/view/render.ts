import type { Blocks, Format } from './blocks.ts';
import { renderHtml } from './html/render.ts';
import { renderMarkdown } from './markdown/render.ts';
import { renderTerminal, type Screen } from './terminal/render.ts';

/** A report as text for a terminal, as Markdown, or as one self-contained page. Only the page ends with a line end. */
export function render(blocks: Blocks, format: Format, screen?: Screen): string {
  if (format === 'terminal') return renderTerminal(blocks, screen);
  return format === 'html' ? renderHtml(blocks) : renderMarkdown(blocks);
}
