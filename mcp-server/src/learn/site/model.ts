// The tree of pages that a site shows. Paths are relative to the project; a folder's ends in a slash.

import { sum } from '../../platform/numbers.ts';
import { nameOf, parentOf, ROOT_FOLDER } from '../model/paths.ts';

export const STATES = ['accepted', 'provisional', 'stale', 'open'] as const;
export type State = (typeof STATES)[number];
export type Counts = Record<State, number>;

export const STATE_WORDS: Record<State, string> = {
  accepted: 'accepted',
  provisional: 'awaiting review',
  stale: 'stale',
  open: 'open',
};

/** A line of the checklist. */
export interface Item {
  path: string;
  state: State;
  /** Why it has that state, if the mark alone does not say. */
  remark?: string;
  targets: string[];
}

export interface Node {
  path: string;
  name: string;
  /** Its page, under `pages/`, without `.html`. */
  id: string;
  /** Absent for a folder that gets no note. */
  item?: Item;
  parent?: Node;
  /** Its place among its parent's children. */
  position: number;
  children: Node[];
  /** Of the files at and under it. */
  counts: Counts;
  imports: Node[];
  importedBy: Node[];
  /** The first words of its note. */
  summary: string;
}

export interface Site {
  title: string;
  root: Node;
  nodes: Node[];
  /** By source path, and by the path of each artifact. */
  bySource: Map<string, Node>;
  byTarget: Map<string, Node>;
}

export function isFolderNode({ path }: Node): boolean {
  return path.endsWith('/');
}

export function total(counts: Counts): number {
  return sum(STATES, (state) => counts[state]);
}

export function ancestorsOf(node: Node): Node[] {
  return node.parent ? [...ancestorsOf(node.parent), node.parent] : [];
}

export function arrange(
  title: string,
  items: Item[],
  imports: Iterable<[from: string, to: string]>,
  idOf: (path: string) => string,
): Site {
  const bySource = new Map<string, Node>();
  const byTarget = new Map<string, Node>();
  const nodeAt = (path: string): Node => {
    const known = bySource.get(path);
    if (known) return known;
    const above = parentOf(path);
    const parent = above === undefined ? undefined : nodeAt(above);
    const node: Node = {
      path,
      name: parent ? nameOf(path) : title,
      id: parent ? idOf(path) : 'root',
      parent,
      position: 0,
      children: [],
      counts: { accepted: 0, provisional: 0, stale: 0, open: 0 },
      imports: [],
      importedBy: [],
      summary: '',
    };
    parent?.children.push(node);
    bySource.set(path, node);
    return node;
  };
  const root = nodeAt(ROOT_FOLDER);
  for (const item of items) {
    const node = Object.assign(nodeAt(item.path), { item });
    for (const target of item.targets) if (!byTarget.has(target)) byTarget.set(target, node);
    if (!isFolderNode(node)) for (const counted of [...ancestorsOf(node), node]) counted.counts[item.state]++;
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  for (const { children } of bySource.values()) {
    children.sort((a, b) => Number(isFolderNode(b)) - Number(isFolderNode(a)) || compare(a.name, b.name));
    for (const [position, child] of children.entries()) child.position = position;
  }
  for (const [fromPath, toPath] of imports) {
    const [from, to] = [bySource.get(fromPath), bySource.get(toPath)];
    if (!from || !to || from === to || to.importedBy.at(-1) === from) continue;
    from.imports.push(to);
    to.importedBy.push(from);
  }
  return { title, root, nodes: [...bySource.values()], bySource, byTarget };
}
