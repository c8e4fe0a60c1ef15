import { existsSync } from 'node:fs';
import { countLines } from '../../../code/files/content.ts';
import { findTestCases } from '../../../code/index.ts';
import { plural, someOf, truncate } from '../../../platform/text.ts';
import type { Work } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import type { Chunk, Entry, Run } from '../../model/run.ts';
import { contractOf } from './contract.ts';
import { usedEntries } from './dependencies.ts';
import { mappingOf } from './mapping.ts';
import { CONTRACT_FILE, SYMBOL_COLUMNS, symbolTablePath } from './paths.ts';
import { fold, type Offered, qualified, surfaceOf } from './symbols.ts';
import { exportsOf, parseTarget, readTableOrNone, textAt } from './validate.ts';

const SHOWN_EXPORTS = 150;
const SHOWN_FILES = 15;
const SHOWN_SIGNATURES = 25;
const MAX_DEPENDENCY_CHARACTERS = 6000;

export function instructions(run: Run): string {
  const { source, target, commands, cases } = contractOf(run);
  return [
    `Transform each source into all of its targets, under this frozen contract. Read the whole source first, and never change it.\nSource contract: ${source}\nTarget contract: ${target}`,
    "Write complete files: each must parse, and a stub is refused. Keep each exported name, and export it as the same kind of thing; its letter case and underscores may follow the target's custom. Port each test of a test file as a test of its own, under a like name. The prose rules hold for comments and documents.",
    `If you rename, merge or drop an export or a test, write the symbol table named in the brief. It is tab-separated, with the header row ${SYMBOL_COLUMNS.join('<tab>')} and a row for each. Write a method as Class.method. To drop one, put - as target_symbol and give the reason.`,
    commands.length > 0 &&
      `stoa runs these commands when the last source is submitted, and sends failures back: ${JSON.stringify(commands)}. Mend the cause, and never weaken a test to make it pass.`,
    cases &&
      `It also gives the same inputs to the source and to the targets, and sends back any difference in output or exit status. Read the driver that a target command names, and export what it calls: ${truncate(JSON.stringify(cases.map(({ target, inputs }) => ({ target, inputs }))), MAX_DEPENDENCY_CHARACTERS)}`,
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

/** What a dependency's targets export, as they declare it. Names that this source uses come first. */
async function describeDependency({ run, text }: Work, { path, targets, mark }: Entry): Promise<string> {
  const heading = `- ${showPath(path)} → ${targets.map(showPath).join(' and ')}`;
  if (mark === '[ ]') return `${heading} (not written yet: if it is among your items, do it first)`;
  const surfaces = await Promise.all(targets.map((target) => surfaceOf(target, textAt(run, target) ?? '')));
  const changed = readTableOrNone(run, symbolTablePath(run, path));
  const used = new Set(text.match(/[\p{L}\p{N}_$]+/gu)?.map(fold));
  const isUsed = ({ name }: Offered): number => Number(used.has(fold(name)));
  const symbols = surfaces.flatMap((surface) => surface.symbols).toSorted((a, b) => isUsed(b) - isUsed(a));
  const lines = [
    ...changed.map(
      ({ sourceSymbol, targetSymbol, reason }) =>
        `${sourceSymbol} ${targetSymbol ? `became ${targetSymbol}` : `was dropped: ${reason}`}`,
    ),
    ...symbols.map(({ name, parent, signature = name }) => (parent ? `${signature} (in ${parent})` : signature)),
  ];
  const rest = lines.length > SHOWN_SIGNATURES ? [`and ${lines.length - SHOWN_SIGNATURES} more`] : [];
  return [heading, ...lines.slice(0, SHOWN_SIGNATURES), ...rest].join('\n    ');
}

export async function fileBrief(work: Work): Promise<string> {
  const { run, entry, text } = work;
  const used = await usedEntries(work);
  const described = await Promise.all(used.slice(0, SHOWN_FILES).map((each) => describeDependency(work, each)));
  const tests = entry.kind === 'test' ? await findTestCases(entry.path, text) : null;
  return [
    `${plural(countLines(text), 'line')}. Targets:`,
    ...entry.targets.map((target) => targetLine(work, target)),
    exportsLine(await exportsOf(work)),
    listed(
      'Tests to carry over',
      tests?.flatMap(({ name, isSubtest }) => (isSubtest ? [] : name)) ?? [],
      SHOWN_EXPORTS,
    ),
    `Symbol table, if needed: ${showPath(symbolTablePath(run, entry.path))}`,
    used.length > 0 && 'Where its imports go, with the names and signatures already chosen:',
    truncate(described.join('\n'), MAX_DEPENDENCY_CHARACTERS),
  ]
    .filter(Boolean)
    .join('\n');
}

export async function reviewBrief({ run, entry }: Work): Promise<string> {
  const table = symbolTablePath(run, entry.path);
  const lines = [`The contract: ${run.root}/${CONTRACT_FILE}`];
  if (existsSync(`${run.project.root}/${table}`))
    lines.push(`Renamed and dropped exports and tests: ${showPath(table)}`);
  for (const target of entry.targets) {
    const fault = await parseTarget(run, target);
    if (fault?.certain === false) {
      lines.push(
        `A parser doubts line ${fault.line} of ${showPath(target)}, and may only be too old for it. Check that it is valid.`,
      );
    }
  }
  return lines.join('\n');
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
