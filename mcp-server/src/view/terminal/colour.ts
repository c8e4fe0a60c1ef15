import type { Tone } from '../inline.ts';

export type Style = Tone | 'bold' | 'title';

// Node's `styleText` looks at the process's own output on some versions, so it cannot serve a renderer.
const CODES: Record<Style, string> = {
  title: '1;36',
  bold: '1',
  muted: '2',
  bad: '31',
  good: '32',
  warn: '33',
  accent: '36',
};

export function colour(style: Style, text: string): string {
  return `\u001b[${CODES[style]}m${text}\u001b[0m`;
}
