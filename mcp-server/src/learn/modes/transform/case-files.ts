// The files that a case reads, and the sources and exports that it reaches.
import { posix } from 'node:path';
import { listPaths } from '../../../code/files/paths.ts';
import { sha256 } from '../../../platform/hash.ts';
import { readShell } from '../../../platform/shell.ts';
import type { RunView } from '../../model/mode.ts';
import type { Entry, Run } from '../../model/run.ts';
import { artifactHash } from '../../queue/store/hashes.ts';
import { factsOf } from '../../queue/text/facts.ts';
import { openWork } from '../../queue/work/item.ts';
import { type Case, contractOf } from './contract.ts';
import { matches } from './mapping.ts';
import { fold, type Offered } from './symbols.ts';
import { exportsOf, textAt } from './validate.ts';

export interface CaseFiles {
  inputs: string[];
  /** The files that each command names: drivers, or sources and targets that it runs directly. */
  source: string[];
  target: string[];
}

/** What a case can be seen to call. It goes by names, since no coverage tool serves every language. */
export interface Reach {
  /** Sources that a command runs directly, or whose targets it does. */
  programs: Entry[];
  /** The exports that the source's side reaches with these inputs. */
  exportsFor(inputs: string[]): { entry: Entry; symbol: Offered }[];
}

const WORD = /[\p{L}\p{N}_$]+/gu;
const MAIN = /^func main\(|\bfn main\(/m;

/** Every word of a line, also inside quotes, as a path from the folder in which its command runs. */
function pathsIn(line: string, from?: string): string[] {
  return readShell(line, from).flatMap(({ words: [program = '', flag, script], text, folder }) => {
    if (program === 'cd') return [];
    if (/\b(ba|z)?sh$/.test(program) && flag === '-c' && script) return pathsIn(script, folder);
    return (text.match(/[^\s'"=;&|<>()\\]+/g) ?? [])
      .map((word) => posix.join(word, '.'))
      .flatMap((word) => [word, `${word.replaceAll('.', '/')}.py`])
      .map((word) => posix.join(folder, word));
  });
}

/** A command names a file by its path, as a Python module, or by the folder of a Go or Rust program. */
export function filesNamedBy(run: Run, command: string, paths: string[]): string[] {
  const named = new Set(pathsIn(command.replace(/\\(?=[\p{L}\p{N}_.])/gu, '/')));
  const isProgram = (path: string): boolean =>
    /\.(go|rs)$/.test(path) && named.has(posix.dirname(path)) && MAIN.test(textAt(run, path) ?? '');
  return paths.filter((path) => named.has(path) || isProgram(path));
}

/** One for each case. What git ignores is left out, so that every clone sees the same. */
export async function listCaseFiles(run: Run, signal: AbortSignal): Promise<CaseFiles[]> {
  const { cases = [] } = contractOf(run);
  const paths = cases.length > 0 ? (await listPaths(run.project.root, { signal })).files.map(({ path }) => path) : [];
  return cases.map(({ source, target, inputs }) => ({
    inputs: paths.filter((path) => matches(inputs, path)),
    source: filesNamedBy(run, source, paths),
    target: filesNamedBy(run, target, paths),
  }));
}

export function hashFiles(run: Run, paths: string[]): string {
  return sha256(paths.map((path) => `${path}\0${artifactHash(run, [path])}`).join());
}

/** A program's own exports count only where it names them again, after their declaration. */
async function namesUsedIn({ run, manifest }: RunView, path: string): Promise<string[]> {
  const text = textAt(run, path) ?? '';
  const facts = await factsOf({ path, hash: sha256(text) }, text);
  const words: string[] = text.match(WORD) ?? [];
  const declared = new Set(facts?.symbols.map(({ name }) => name));
  const isUsed = (name: string): boolean =>
    !declared.has(name) || (manifest.byPath(path) !== undefined && words.indexOf(name) !== words.lastIndexOf(name));
  return [...(facts?.identifiers ?? words)].filter(isUsed);
}

export async function findReach(view: RunView, { source }: Case, files: CaseFiles): Promise<Reach> {
  const sources = view.manifest.entries.filter(({ kind }) => kind !== 'test');
  const exports: { entry: Entry; symbol: Offered }[] = [];
  for (const entry of sources) {
    const work = openWork(view, entry);
    for (const symbol of work ? await exportsOf(work) : []) if (!symbol.passedOn) exports.push({ entry, symbol });
  }
  const inDrivers = await Promise.all(files.source.map((path) => namesUsedIn(view, path)));
  const used = new Set([...(source.match(WORD) ?? []), ...inDrivers.flat()]);
  const called = exports.filter(({ symbol }) => used.has(symbol.name));
  const isRun = ({ path, targets }: Entry): boolean =>
    files.source.includes(path) || targets.some((each) => files.target.includes(each));
  const programs = sources.filter(isRun);
  return {
    programs,
    exportsFor(inputs) {
      // Where the inputs choose what a driver calls, a name that only the driver has was not reached.
      const asked = new Set(inputs.flatMap((input) => input.match(WORD) ?? []).map(fold));
      const chosen = (called.length > 0 ? called : exports).filter(({ symbol }) => asked.has(fold(symbol.name)));
      return chosen.length > 0 ? chosen : called;
    },
  };
}
