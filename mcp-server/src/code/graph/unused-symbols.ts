import { looksLikeTestSupport } from '../files/tests.ts';
import type { Entry, SymbolFact } from '../languages/language.ts';
import type { Reachability, UnusedSymbol } from '../types.ts';
import { libraryCalls } from './hierarchy.ts';
import { type Graph, linkerOf } from './links.ts';
import { Liveness, type Unit } from './liveness.ts';

type Way = { certain: boolean; reason: string };

export const NO_ENTRY_POINT = 'no entry point was found in its package';

function isPrivate({ hidden, exported, global, kind }: SymbolFact): boolean {
  return hidden ?? (kind === 'function' && !exported && !global);
}

function seed(liveness: Liveness, graph: Graph, unit: Unit, way: Way, isCalled: ReturnType<typeof libraryCalls>): void {
  const { path, analysis } = unit;
  const linker = linkerOf(graph, path);
  const isSound = analysis.clean && graph.project.isSource(path);
  for (const slot of unit.slots) {
    const { symbol, owner } = slot;
    const mayOverride = owner && !symbol.hidden && !symbol.overridesNothing && isCalled(owner.symbol, symbol.name);
    const because = symbol.keep ?? (mayOverride ? 'may override a method of its base' : linker?.keeps?.(path, symbol));
    // What an abstract or overriding method needs of its relatives must stay with it.
    if (symbol.keep && owner?.symbol.bases && !symbol.hidden) liveness.use(unit, `.${symbol.name}`);
    // Whatever may load an uncertain file cannot reach its private symbols.
    const isJudged = isSound && (way.certain || (way.reason !== NO_ENTRY_POINT && isPrivate(symbol)));
    if (because || !isJudged) liveness.want(slot, because);
  }
  for (const { to, whole, through, kind } of graph.links.get(path) ?? []) {
    if (whole || through?.whole) {
      liveness.useExport(
        to,
        '*',
        `is exported from a module that ${path} ${kind === 'path' ? 'loads by name' : 'uses whole'}`,
      );
    } else if (through && !through.passesOn) {
      for (const name of through.names) liveness.useExport(to, name, `is imported by ${path} as ${name}`);
    }
  }
  // An import that led nowhere may go through an alias that was not understood.
  for (const { names } of graph.unresolved.get(path) ?? []) for (const name of names) liveness.useAnywhere(name);
  liveness.use(unit, analysis.uses);
}

function namesInTests({ project }: Graph, candidates: Set<string>): Set<string> {
  const names = new Set<string>();
  for (const [path, analysis] of candidates.size > 0 ? project.analyses : []) {
    const isTest = project.files.get(path)?.role === 'test';
    const imported = isTest ? analysis.imports.map((each) => each.names.join(' ')) : [];
    const texts = isTest ? [analysis.uses, ...analysis.symbols.map((each) => each.uses)] : [analysis.testUses ?? ''];
    for (const name of [...texts, ...imported].join(' ').split(/[ ."]+/)) if (candidates.has(name)) names.add(name);
  }
  return names;
}

export function judgeSymbols(
  graph: Graph,
  reached: Reachability['reachedBy'],
  entries: Entry[],
): Pick<Reachability, 'unusedSymbols' | 'keptBecause'> {
  const liveness = new Liveness(graph);
  for (const [path, analysis] of graph.project.analyses) if (reached.has(path)) liveness.add(path, analysis);
  for (const { file, whole, takes, autoImported, reason } of entries) {
    const because = `is exported from ${file}, an entry point (${reason})`;
    if (autoImported) liveness.offerEverywhere(file, because);
    if (takes) liveness.useExportsLike(file, takes, because);
    else if (whole) liveness.useExport(file, '*', because);
  }
  const isCalled = libraryCalls(graph);
  for (const [path, way] of reached) {
    const unit = liveness.units.get(path);
    if (unit) seed(liveness, graph, unit, way, isCalled);
  }
  liveness.settle();

  const candidates = liveness.unused();
  const tested = namesInTests(graph, new Set(candidates.map(({ symbol }) => symbol.name)));
  for (const slot of candidates) {
    const { name } = slot.symbol;
    const isHelper = tested.has(name) && looksLikeTestSupport(`${slot.unit.path} ${name}`);
    if (isHelper) liveness.want(slot, 'looks like a helper for tests, which use it');
  }
  liveness.settle();
  const unusedSymbols = liveness.unused().map(({ unit, symbol }): UnusedSymbol => {
    const { name, kind, line, endLine, nameLine, exported, parent } = symbol;
    const usedByTests = tested.has(name);
    return { file: unit.path, name, kind, line, endLine, nameLine, exported, ...(parent && { parent }), usedByTests };
  });
  return { unusedSymbols, keptBecause: liveness.keptBecause };
}
