// The product's code in a scope, and how its files use each other. Tests, docs and settings are left out.
import { type Codebase, type Edge, type EntryPoint, findReachability } from '../../../../code/index.ts';
import { append } from '../../../../platform/collections.ts';

export interface SystemMap {
  /** Each file's length in lines. */
  lines: Map<string, number>;
  uses: Map<string, Edge[]>;
  usedBy: Map<string, string[]>;
  entryPoints: EntryPoint[];
}

/** Python loads a package's `__init__.py` on the way to any module in it, which says nothing of the design. */
function isIncidental({ to, kind }: Edge): boolean {
  return kind === 'package' && to.endsWith('__init__.py');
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
  for (const path of lines.keys()) {
    const leading = (codebase.edges.get(path) ?? []).filter((edge) => lines.has(edge.to) && !isIncidental(edge));
    uses.set(path, leading);
    for (const { to } of leading) append(usedBy, to, path);
  }
  const map = { lines, uses, usedBy };
  return { ...map, entryPoints: files.length > 0 ? entryPointsOf(codebase, map) : [] };
}
