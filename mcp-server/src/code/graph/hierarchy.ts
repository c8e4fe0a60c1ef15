// Which methods a library may call because of what their class extends. Where the whole family of a class is the
// project's own, its methods are judged like any others.
import { append } from '../../platform/collections.ts';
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

/** Whether `from` imports `file`, by itself or through files that pass `name` on. */
function sees(graph: Graph, from: string, file: string, name: string): boolean {
  let frontier = [from];
  for (let depth = 0; depth < MAX_REEXPORTS && !frontier.includes(file); depth++) {
    const links = frontier.flatMap((path) => graph.links.get(path) ?? []);
    const onward = links.filter(
      ({ guess, through }) => !guess && (depth === 0 || through?.passesOn || through?.names.includes(name)),
    );
    frontier = [...new Set(onward.map(({ to }) => to))];
  }
  return frontier.includes(file);
}

function connect(graph: Graph, node: ClassNode, byName: Map<string, ClassNode[]>): void {
  const { path, symbol } = node;
  const known = graph.project.languageOf(path)?.knownBases ?? [];
  for (const base of symbol.bases ?? []) {
    const [first = '', name = ''] = [base.split('.')[0], base.split('.').at(-1)];
    const isForeign = graph.unresolved
      .get(path)
      ?.some(({ specifier, names }) => specifier === first || names.includes(first));
    const namesakes = isForeign ? [] : (byName.get(name) ?? []);
    const parents = namesakes.filter((other) => other !== node && sees(graph, path, other.path, name));
    node.parents.push(...parents);
    for (const parent of parents) parent.children.push(node);
    if (parents.length > 0) continue;
    const rule = base === ANY_CALLER ? undefined : known.find(([pattern]) => pattern.test(base));
    const calls = rule ? rule[1] : ANY_METHOD;
    if (calls) node.calls.add(calls);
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
    for (const symbol of symbols) {
      if (!symbol.bases) continue;
      const node: ClassNode = { path, symbol, parents: [], children: [], calls: new Set() };
      nodes.set(symbol, node);
      append(byName, symbol.name, node);
    }
  }
  for (const node of nodes.values()) connect(graph, node, byName);
  spreadCalls([...nodes.values()], 'children');
  // A method of one base may stand in for what another base of the same subclass asks for.
  spreadCalls([...nodes.values()], 'parents');
  return (owner, name) => [...(nodes.get(owner)?.calls ?? [])].some((calls) => calls.test(name));
}
