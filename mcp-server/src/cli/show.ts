import type { Blocks } from '../view/blocks.ts';
import { render } from '../view/render.ts';
import { print, usesColour } from './output.ts';

/** Prints blocks as text: fitted to a terminal, and unwrapped in a pipe or a file. */
export function show(blocks: Blocks): void {
  print(render(blocks, 'terminal', { width: process.stdout.columns || undefined, colour: usesColour() }));
}

/** Prints a report: as text on a terminal, and as Markdown in a pipe or a file. */
export function showReport(blocks: Blocks): void {
  if (process.stdout.isTTY) show(blocks);
  else print(render(blocks, 'markdown'));
}
