// The product's code in a scope, and how its files use each other. Tests, docs and settings are left out.
import { type Codebase, type Edge, type EntryPoint, findReachability } from '../../../../code/index.ts';
import { append, memoized } from '../../../../platform/collections.ts';

export interface SystemMap {
  /** Each file's length in lines. */
  lines: Map<string, number>;
  uses: Map<string, Edge[]>;
  usedBy: Map<string, string[]>;
  /** The files that declare nothing, and only pass on what others do. */
  barrels: Set<string>;
  entryPoints: EntryPoint[];
}

/** A file that stands for its folder, and may pass on what the others there declare. */
export const BARREL = /(^|\/)(index\.\w+|__init__\.py|(mod|lib)\.rs)$/;

/**
 * Python loads a package on the way to any module in it, and a compiled program cannot load a source that it names in
 * a string. Neither says anything of the design.
 */
function isIncidental({ to, kind }: Edge): boolean {
  return (kind === 'package' && to.endsWith('.py')) || (kind === 'path' && /\.(go|rs|java)$/.test(to));
}

/** The files that one passes on, if it is a barrel, and itself. */
export function behindBarrels({ edges }: Codebase, path: string): Set<string> {
  const reached = new Set([path]);
  for (const file of reached) if (BARREL.test(file)) for (const { to } of edges.get(file) ?? []) reached.add(to);
  return reached;
}

/** An import leads to the files that declare its names, past any barrel, and is only of types if they all are. */
function importRefiner(codebase: Codebase): (from: string, edge: Edge) => Edge[] {
  const declarations = memoized((path) => {
    const byName = new Map<string, { to: string; isType: boolean }>();
    for (const to of behindBarrels(codebase, path)) {
      for (const { name, kind, parent } of codebase.outlines.get(to)?.symbols ?? []) {
        const isType = /\.[cm]?tsx?$/.test(to) && (kind === 'interface' || kind === 'type');
        if (!parent && !byName.has(name)) byName.set(name, { to, isType });
      }
    }
    return byName;
  });
  return (from, edge) => {
    const imports = edge.kind === 'static' || edge.kind === 'type' ? (codebase.outlines.get(from)?.imports ?? []) : [];
    const names = imports.filter(({ line }) => line === edge.line).flatMap(({ names }) => names);
    const found = names.flatMap((name) => declarations(edge.to).get(name) ?? []);
    const refined = found.map(({ to, isType }): Edge => ({ ...edge, to, kind: isType ? 'type' : edge.kind }));
    return names.length > 0 && found.length === names.length ? refined : [edge, ...refined];
  };
}

/** A scope with no entry point of its own is entered where other code uses it, or else at its top. */
function entryPointsOf(codebase: Codebase, { lines, uses, usedBy }: Omit<SystemMap, 'entryPoints'>): EntryPoint[] {
  const declared = findReachability(codebase).entryPoints.filter(({ file }) => lines.has(file));
  if (declared.length > 0) return declared;
  const entered = new Map<string, EntryPoint>();
  for (const { path, role } of codebase.files) {
    if (role !== 'source' || lines.has(path)) continue;
    for (const { to } of codebase.edges.get(path) ?? []) {
      if (lines.has(to) && !entered.has(to))
        entered.set(to, { file: to, reason: `used by ${path}, outside the scope` });
    }
  }
  if (entered.size > 0) return [...entered.values()];
  const tops = [...uses].filter(([file, leading]) => leading.length > 0 && !usedBy.has(file));
  return tops.map(([file]) => ({ file, reason: 'no entry point is declared, and nothing imports this file' }));
}

export function mapSystem(codebase: Codebase, isInScope: (path: string) => boolean): SystemMap {
  const files = codebase.files.filter(
    ({ path, role }) => role === 'source' && codebase.outlines.has(path) && isInScope(path),
  );
  const lines = new Map(files.map(({ path, lines }) => [path, lines]));
  const uses = new Map<string, Edge[]>();
  const usedBy = new Map<string, string[]>();
  const refine = importRefiner(codebase);
  for (const path of lines.keys()) {
    const byTarget = new Map<string, Edge>();
    for (const edge of (codebase.edges.get(path) ?? []).flatMap((each) =>
      isIncidental(each) ? [] : refine(path, each),
    )) {
      const isStronger = (byTarget.get(edge.to)?.kind ?? 'type') === 'type';
      if (lines.has(edge.to) && edge.to !== path && isStronger) byTarget.set(edge.to, edge);
    }
    const leading = [...byTarget.values()];
    uses.set(path, leading);
    for (const { to } of leading) append(usedBy, to, path);
  }
  const isBare = (path: string): boolean => BARREL.test(path) && codebase.outlines.get(path)?.symbols.length === 0;
  const map = { lines, uses, usedBy, barrels: new Set([...lines.keys()].filter(isBare)) };
  return { ...map, entryPoints: files.length > 0 ? entryPointsOf(codebase, map) : [] };
}
