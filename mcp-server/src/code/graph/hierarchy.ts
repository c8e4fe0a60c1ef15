// Which methods a library may call because of what their class extends. Where the whole family of a class is the
// project's own, its methods are judged like any others.
import { append, groupBy, memoized } from '../../platform/collections.ts';
import { ANY_CALLER, type SymbolFact } from '../languages/language.ts';
import type { Graph } from './links.ts';

interface ClassNode {
  path: string;
  symbol: SymbolFact;
  parents: ClassNode[];
  children: ClassNode[];
  /** The methods that libraries call on it. */
  calls: Set<RegExp>;
}

const ANY_METHOD = /^/;
const MAX_REEXPORTS = 4;
// Of one file's classes.
const MAX_NAMESAKES = 8;

/** The files that `from` imports, by itself or through files that pass `name` on. */
function filesInSight(graph: Graph, from: string, name: string): Set<string> {
  const seen = new Set([from]);
  let frontier = [from];
  for (let depth = 0; depth < MAX_REEXPORTS; depth++) {
    const links = frontier.flatMap((path) => graph.links.get(path) ?? []);
    const onward = links.filter(
      ({ guess, through }) => !guess && (depth === 0 || through?.passesOn || through?.names.includes(name)),
    );
    frontier = [...new Set(onward.map(({ to }) => to))];
    for (const file of frontier) seen.add(file);
  }
  return seen;
}

/** What a file imports from libraries: `models` gives `django.db.models`, and `*` the packages that it opens. */
function foreignNames(graph: Graph, path: string): Map<string, string[]> {
  const full = new Map<string, string[]>();
  for (const { specifier, names } of graph.unresolved.get(path) ?? []) {
    if (specifier.endsWith('.*')) append(full, '*', specifier.slice(0, -2));
    else append(full, specifier, specifier);
    for (const name of names) append(full, name, specifier.endsWith(`.${name}`) ? specifier : `${specifier}.${name}`);
  }
  return full;
}

function connect(graph: Graph, path: string, nodes: ClassNode[], byName: Map<string, ClassNode[]>): void {
  const known = graph.project.languageOf(path)?.knownBases ?? [];
  const foreign = foreignNames(graph, path);
  const inSight = memoized((name) => {
    const namesakes = byName.get(name) ?? [];
    if (namesakes.every((other) => other.path === path)) return namesakes;
    const files = filesInSight(graph, path, name);
    return namesakes.filter((other) => files.has(other.path));
  });
  for (const node of nodes) {
    for (const base of node.symbol.bases ?? []) {
      const [first = '', name = ''] = [base.split('.')[0], base.split('.').at(-1)];
      const imported = foreign.get(first)?.map((full) => full + base.slice(first.length));
      // A file may declare a class under the name of one that it imports.
      const parents = inSight(name).filter((other) => other !== node && (!imported || other.path === path));
      node.parents.push(...parents);
      for (const parent of parents) parent.children.push(node);
      if (parents.length > 0 && !imported) continue;
      const spellings = [base, ...(imported ?? foreign.get('*')?.map((opened) => `${opened}.${base}`) ?? [])];
      const rule = known.find(([pattern]) => spellings.some((spelling) => pattern.test(spelling)));
      const calls = rule && base !== ANY_CALLER ? rule[1] : ANY_METHOD;
      if (calls) node.calls.add(calls);
    }
  }
}

function spreadCalls(queue: ClassNode[], direction: 'parents' | 'children'): void {
  for (const node of queue) {
    for (const relative of node[direction]) {
      const known = relative.calls.size;
      for (const pattern of node.calls) relative.calls.add(pattern);
      if (relative.calls.size > known) queue.push(relative);
    }
  }
}

/** Returns a test of whether a library may call the method `name` of the class `owner`. */
export function libraryCalls(graph: Graph): (owner: SymbolFact, name: string) => boolean {
  const nodes = new Map<SymbolFact, ClassNode>();
  const byName = new Map<string, ClassNode[]>();
  for (const [path, { symbols }] of graph.project.analyses) {
    if (graph.project.files.get(path)?.role === 'test') continue;
    for (const [name, namesakes] of groupBy(symbols, (symbol) => symbol.bases && symbol.name)) {
      const isAmbiguous = namesakes.length > MAX_NAMESAKES;
      for (const symbol of namesakes) {
        const node: ClassNode = { path, symbol, parents: [], children: [], calls: new Set() };
        nodes.set(symbol, node);
        if (isAmbiguous) node.calls.add(ANY_METHOD);
        else append(byName, name, node);
      }
    }
  }
  for (const [path, own] of groupBy([...nodes.values()], (node) => node.path)) connect(graph, path, own, byName);
  // What a mixin is mixed into decides who calls it, and here that is out of sight.
  for (const { symbol, children, calls } of nodes.values())
    if (children.length === 0 && symbol.name.includes('Mixin')) calls.add(ANY_METHOD);
  spreadCalls([...nodes.values()], 'children');
  // A method of one base may stand in for what another base of the same subclass asks for.
  spreadCalls([...nodes.values()], 'parents');
  return (owner, name) => [...(nodes.get(owner)?.calls ?? [])].some((calls) => calls.test(name));
}
