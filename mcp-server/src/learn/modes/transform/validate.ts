// What code can tell of one source's targets, without running them.

import { findTestCases } from '../../../code/index.ts';
import { Refusal } from '../../../platform/errors.ts';
import { readText } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { truncate } from '../../../platform/text.ts';
import { parseTsv } from '../../../platform/tsv.ts';
import type { Work } from '../../model/mode.ts';
import type { Chunk, Problem, Run } from '../../model/run.ts';
import { isByPerson } from '../../queue/store/marks.ts';
import { lintProse } from '../../queue/text/prose.ts';
import { contractOf } from './contract.ts';
import { matches } from './mapping.ts';
import { type Declared, type Traced, traceSymbols } from './parity.ts';
import { SYMBOL_COLUMNS, symbolTablePath } from './paths.ts';
import { type Offered, surfaceOf } from './symbols.ts';
import { findSyntaxFault, type SyntaxFinding } from './syntax.ts';
import { traceTests } from './test-parity.ts';

const STUB =
  /\bnot[ _]?(?:yet[ _]?)?implemented|\b(?:todo|unimplemented)!\(|\b(?:TODO|FIXME)\b\W+(?:port|implement|convert|translate|finish)\b|(?:\/\/|#|\/\*)\s*(?:\.\.\.|…)\s*(?:the )?(?:rest|remaining|same|other|existing)\b/i;
// Where the source itself leaves something unwritten, the target may too.
const OPEN_IN_SOURCE = /\babstract|\bUnsupportedOperation/i;

export function textAt({ project }: Run, path: string): string | null {
  return readText(resolveInside(project.root, path));
}

export async function exportsOf({ entry, text }: Work): Promise<Offered[]> {
  // A test file is held to its tests instead.
  return entry.kind === 'test' ? [] : (await surfaceOf(entry.path, text)).symbols;
}

function checkWritten(path: string, text: string, source: string): Problem[] {
  if (!text.trim() && source.trim()) {
    return [{ kind: 'empty_target', path, message: `${path} is empty, and its source is not.` }];
  }
  const lines = text.split('\n');
  const at = STUB.test(source) || OPEN_IN_SOURCE.test(source) ? -1 : lines.findIndex((line) => STUB.test(line));
  if (at < 0) return [];
  const message = `${path} leaves work undone: \`${truncate(lines[at]?.trim() ?? '', 100)}\`. Write what the source does there.`;
  return [{ kind: 'stub', path, line: at + 1, message }];
}

export async function parseTarget(run: Run, path: string): Promise<SyntaxFinding | undefined> {
  const { outputRoot, skipParse } = contractOf(run);
  const isSkipped = skipParse.some((pattern) => matches(pattern, path.slice(outputRoot.length + 1)));
  return isSkipped ? undefined : findSyntaxFault(path, textAt(run, path) ?? '');
}

async function checkSyntax(run: Run, path: string, text: string): Promise<Problem[]> {
  const fault = await parseTarget(run, path);
  if (!fault?.certain) return [];
  const quoted = truncate(text.split('\n')[fault.line - 1]?.trim() ?? '', 100);
  const message = `${path} does not parse: ${fault.cause}${quoted && `, at \`${quoted}\``}.`;
  return [{ kind: 'syntax', path, line: fault.line, message }];
}

function readTable(run: Run, path: string): Declared[] {
  const text = textAt(run, path);
  if (!text?.trim()) return [];
  return parseTsv(text, SYMBOL_COLUMNS, path).map(({ line, cells }) => ({
    line,
    sourceSymbol: cells.source_symbol,
    targetSymbol: cells.target_symbol.replace(/^-$/, ''),
    reason: cells.reason,
  }));
}

/** For a reader other than the table's own validation, which names any damage. */
export function readTableOrNone(run: Run, path: string): Declared[] {
  try {
    return readTable(run, path);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

export async function traceWork(work: Work): Promise<{ traced: Traced[]; problems: Problem[] }> {
  const { run, entry } = work;
  const path = symbolTablePath(run, entry.path);
  let rows: Declared[];
  try {
    rows = readTable(run, path);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { traced: [], problems: [{ kind: 'symbol_table', path, message: error.message }] };
  }
  const tests = entry.kind === 'test' ? await findTestCases(entry.path, work.text) : null;
  if (tests) {
    const read = entry.targets.map((target) => ({ path: target, text: textAt(run, target) ?? '' }));
    const found = await Promise.all(
      read.map(async (each) => ({ ...each, tests: await findTestCases(each.path, each.text) })),
    );
    return traceTests(tests, found, { path, rows });
  }
  const targets = await Promise.all(
    entry.targets.map(async (target) => ({ path: target, ...(await surfaceOf(target, textAt(run, target) ?? '')) })),
  );
  return traceSymbols(await exportsOf(work), targets, { path, rows });
}

export async function validateTargets(work: Work): Promise<Problem[]> {
  const { run, entry, manifest } = work;
  const problems: Problem[] = [];
  for (const path of entry.targets) {
    const text = textAt(run, path) ?? '';
    const others = entry.groupId.startsWith('s-')
      ? manifest.entries.filter((other) => other !== entry && other.targets.includes(path))
      : [];
    const sources = [work.text, ...others.map((other) => textAt(run, other.path))].join('\n');
    const unwritten = checkWritten(path, text, sources);
    problems.push(...unwritten, ...(unwritten[0]?.kind === 'empty_target' ? [] : await checkSyntax(run, path, text)));
    if (/\.mdx?$/i.test(path) && !isByPerson(entry))
      problems.push(...lintProse(text, { source: sources }).map((problem) => ({ ...problem, path })));
  }
  // The symbols of a file that does not parse are a guess.
  if (problems.some(({ kind }) => kind === 'syntax')) return problems;
  return [...problems, ...(await traceWork(work)).problems];
}

/** A part need not parse alone. The joined file gets every check. */
export function validatePart({ text }: Work, { report, startLine, endLine }: Chunk, part: string): Problem[] {
  const source = text.split('\n').slice(startLine - 1, endLine);
  return checkWritten(report, part, source.join('\n'));
}
