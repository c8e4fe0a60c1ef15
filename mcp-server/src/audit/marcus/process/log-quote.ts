import { Refusal } from '../../../platform/errors.ts';
import { isTelling, locateQuote } from '../../findings/quote.ts';
import { excerpt } from '../data/excerpt.ts';
import type { WorkerLog } from './log.ts';

/** Refuses unless the quote stands at that line of the log, and says where it is instead. */
export function checkLogQuote({ paneId, lines }: WorkerLog, line: number, quote: string): void {
  if (!isTelling(quote)) throw new Refusal(`${JSON.stringify(quote)} is too short to prove anything. Quote the line.`);
  const spans = locateQuote(lines.join('\n'), quote);
  if (spans.some((span) => span.line <= line && line <= span.endLine)) return;
  if (spans[0]) throw new Refusal(`The quote is at line ${spans[0].line} of pane ${paneId}, not at line ${line}.`);
  const actual = lines[line - 1];
  const there =
    actual === undefined ? `It has ${lines.length} lines` : `Line ${line} reads ${JSON.stringify(excerpt(actual))}`;
  throw new Refusal(`The quote is not in the log of pane ${paneId}. ${there}.`);
}
