import { styleText } from 'node:util';
import { clearProgress } from './progress.ts';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

export function usesColour(): boolean {
  return Boolean(process.stdout.isTTY) && !process.env.NO_COLOR;
}

/** For a line of progress or a short message. Tables and reports are blocks: see show.ts. */
export function paint(style: Style, text: string): string {
  return usesColour() ? styleText(style, text) : text;
}

export function print(text = ''): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

/** To standard error, so that it never mixes with `--json`. */
export function note(text: string): void {
  clearProgress();
  process.stderr.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}
