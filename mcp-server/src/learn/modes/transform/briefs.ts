import { existsSync } from 'node:fs';
import { countLines } from '../../../code/files/content.ts';
import { plural, someOf } from '../../../platform/text.ts';
import type { Work } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import type { Chunk, Entry, Run } from '../../model/run.ts';
import { factsOf, importedEntries } from '../../queue/text/facts.ts';
import { contractOf } from './contract.ts';
import { mappingOf } from './mapping.ts';
import { CONTRACT_FILE, SYMBOL_COLUMNS, symbolTablePath } from './paths.ts';
import { type Offered, qualified } from './symbols.ts';
import { exportsOf } from './validate.ts';

const SHOWN_EXPORTS = 150;
const SHOWN_FILES = 15;

export function instructions(run: Run): string {
  const { source, target, commands } = contractOf(run);
  return [
    `Transform each source into all of its targets, under this frozen contract. Read the whole source first, and never change it.\nSource contract: ${source}\nTarget contract: ${target}`,
    "Write complete files: each must parse, and a stub is refused. Keep each exported name and export it; its letter case and underscores may follow the target's custom. The prose rules hold for comments and documents.",
    `If you rename, merge or drop an export, write the symbol table named in the brief. It is tab-separated, with the header row ${SYMBOL_COLUMNS.join('<tab>')} and a row for each such export. Write a method as Class.method. To drop one, put - as target_symbol and give the reason.`,
    commands.length > 0 &&
      `stoa runs these commands when the last source is submitted, and sends failures back: ${JSON.stringify(commands)}. Mend the cause, and never weaken a test to make it pass.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function listed(label: string, items: string[], most: number): string | false {
  return items.length > 0 && `${label}: ${someOf(items, most)}.`;
}

const exportsLine = (symbols: Offered[]): string | false =>
  listed('Exports to carry over', symbols.map(qualified), SHOWN_EXPORTS);

function targetLine({ run, manifest, entry }: Work, target: string): string {
  const shares = (other: Entry): boolean => other !== entry && other.targets.includes(target);
  const others = entry.groupId.startsWith('s-') ? manifest.entries.filter(shares) : [];
  const sharing = listed(
    ' It must also carry',
    others.map(({ path }) => showPath(path)),
    SHOWN_FILES,
  );
  return `- ${showPath(target)} (${mappingOf(entry.path, target, contractOf(run))}).${sharing || ''}`;
}

export async function fileBrief(work: Work): Promise<string> {
  const { run, entry, text, manifest } = work;
  const imported = importedEntries(manifest, entry, (await factsOf(entry, text))?.imports ?? []).map(
    ({ path, targets, mark }) =>
      `${showPath(path)} → ${targets.map(showPath).join(' and ')}${mark === '[ ]' ? ' (not written yet)' : ''}`,
  );
  return [
    `${plural(countLines(text), 'line')}. Targets:`,
    ...entry.targets.map((target) => targetLine(work, target)),
    exportsLine(await exportsOf(work)),
    `Symbol table, if needed: ${showPath(symbolTablePath(run, entry.path))}`,
    listed('Where its imports go', imported, SHOWN_FILES),
  ]
    .filter(Boolean)
    .join('\n');
}

export function reviewBrief({ run, entry }: Work): string {
  const table = symbolTablePath(run, entry.path);
  const hasTable = existsSync(`${run.project.root}/${table}`);
  return `The contract: ${run.root}/${CONTRACT_FILE}${hasTable ? `\nRenamed and dropped exports: ${showPath(table)}` : ''}`;
}

export async function chunkBrief(work: Work, { startLine, endLine }: Chunk): Promise<string> {
  const inside = (await exportsOf(work)).filter(({ line = 0 }) => line >= startLine && line <= endLine);
  return [
    `Write these lines' part of ${showPath(work.entry.targets[0] ?? '')} as it will stand there, with no code fence. The parts are joined in order, so only the first has the imports.`,
    exportsLine(inside),
  ]
    .filter(Boolean)
    .join('\n');
}
