import type { Command } from 'commander';
import { showPath } from '../../learn/model/paths.ts';
import type { Found } from '../../learn/search/search.ts';
import { searchNotes } from '../../learn/tools/search.ts';
import { plural } from '../../platform/text.ts';
import type { Blocks } from '../../view/blocks.ts';
import { type Inline, prose } from '../../view/inline.ts';
import { runTool } from '../context.ts';
import { printJson } from '../output.ts';
import { show } from '../show.ts';

function passageBlocks({ source_path, note, line, heading, text, accepted, staleBecause }: Found): Blocks {
  const mark: Inline = staleBecause
    ? { text: `Stale. ${staleBecause}`, tone: 'warn' }
    : !accepted && { text: 'Not yet reviewed.', tone: 'warn' };
  const lines = text
    .replace(/\[([^\]\n]*)\]\([^\s()]*\)/g, '$1')
    .split('\n')
    .filter((each) => each.trim());
  return [
    { heading: [showPath(source_path), heading && ` › ${heading}`] },
    {
      list: [
        mark,
        ...lines.map((each) => prose(each.replace(/^\s*[-*+] /, ''))),
        { text: `${showPath(note)}:${line}`, tone: 'muted' },
      ],
    },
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
