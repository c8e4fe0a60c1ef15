import type { Command } from 'commander';
import { showPath } from '../../learn/model/paths.ts';
import type { Found } from '../../learn/search/search.ts';
import { searchNotes } from '../../learn/tools/search.ts';
import { oneLine, plural } from '../../platform/text.ts';
import type { Blocks } from '../../view/blocks.ts';
import { prose } from '../../view/inline.ts';
import { runTool } from '../context.ts';
import { printJson } from '../output.ts';
import { show } from '../show.ts';

const LIST_MARK = /^\s*(?:[-*+]|\d+[.)]) /;

function textBlocks(markdown: string): Blocks {
  const paragraphs = markdown.replace(/\[([^\]\n]*)\]\([^\s()]*\)/g, '$1').split(/\n\s*\n/);
  return paragraphs.map((text) => {
    if (/^(```|~~~|\|)/.test(text)) return { source: text };
    if (!LIST_MARK.test(text)) return { paragraph: prose(oneLine(text)) };
    const items = text.split(/\n(?=\s*(?:[-*+]|\d+[.)]) )/).map((item) => prose(oneLine(item.replace(LIST_MARK, ''))));
    return { list: items, start: Number.parseInt(text, 10) || undefined };
  });
}

function passageBlocks({ source_path, note, line, heading, text, accepted, staleBecause }: Found): Blocks {
  const warning = staleBecause ? `Stale. ${staleBecause}` : !accepted && 'Not yet reviewed.';
  return [
    { heading: [showPath(source_path), heading && ` › ${heading}`] },
    { paragraph: warning, tone: 'warn' },
    ...textBlocks(text),
    { paragraph: { text: `${showPath(note)}:${line}`, tone: 'muted' } },
  ];
}

export function registerSearch(learn: Command): void {
  learn
    .command('search')
    .description('show the passages of the notes that answer a question')
    .argument('<question...>', 'a question, a few words, or the name of a symbol')
    .option('--limit <count>', 'the most passages to show, up to 20 (default: 6)', Number)
    .option('--json', 'print JSON')
    .action(async (words: string[], { limit, json }: { limit?: number; json?: boolean }) => {
      const result = await runTool(searchNotes, { query: words.join(' '), limit });
      if (json) return printJson(result);
      const { passages, notes, unwritten } = result;
      show([
        ...passages.flatMap(passageBlocks),
        passages.length === 0 && { paragraph: `None of these words is in the ${plural(notes, 'note')}.` },
        unwritten > 0 && {
          paragraph: `${plural(unwritten, 'file or folder has', 'files and folders have')} no note yet.`,
          tone: 'warn',
        },
      ]);
    });
}
