// Which symbols the reachable files use. Uses are matched by name, as narrowly as each language's scoping makes safe,
// so a namesake can keep dead code alive, and never the other way round.

import { append } from '../../platform/collections.ts';
import type { Analysis, SymbolFact } from '../languages/language.ts';
import type { Reachability } from '../types.ts';
import { type Graph, linkerOf } from './links.ts';

interface Slot {
  symbol: SymbolFact;
  unit: Unit;
  /** Something uses it. A method is live only if its class is too. */
  wanted: boolean;
  live: boolean;
  owner?: Slot;
  members?: Slot[];
}

type Waiting = Map<string, Slot[]>;

export interface Unit {
  path: string;
  analysis: Analysis;
  slots: Slot[];
  /** The symbols that only this file can name, and those that its namespace can. */
  own: Waiting;
  shared: Waiting;
  exports: Waiting;
  /** The exports already asked for; `*` is all the public ones. */
  asked: Set<string>;
  /** The files whose exports it can use by their plain names. */
  opened: string[];
}

const WORD_BREAK = /(?<=._)|(?<=.)(?=_)|(?<=[a-z\d])(?=[A-Z])/g;
const MAX_BUILT_NAME = 200;

export class Liveness {
  readonly units = new Map<string, Unit>();
  readonly keptBecause: Reachability['keptBecause'] = new Map();
  private readonly namespaces = new Map<string, Waiting>();
  private readonly byPlain: Waiting = new Map();
  private readonly byMember: Waiting = new Map();
  private readonly byString: Waiting = new Map();
  private readonly declared = new Set<string>();
  private readonly patterns = new Set<string>();
  private readonly queue: Slot[] = [];

  constructor(private readonly graph: Graph) {}

  add(path: string, analysis: Analysis): void {
    const namespace = linkerOf(this.graph, path)?.namespaceOf?.(path);
    const own: Waiting = new Map();
    const shared = namespace === undefined ? own : (this.namespaces.get(namespace) ?? new Map());
    if (namespace !== undefined) this.namespaces.set(namespace, shared);
    const opened = this.graph.links.get(path)?.flatMap(({ to, through }) => (through?.opens ? to : [])) ?? [];
    const unit: Unit = { path, analysis, slots: [], own, shared, exports: new Map(), asked: new Set(), opened };
    this.units.set(path, unit);
    const namedImportsOnly = this.graph.project.languageOf(path)?.namedImportsOnly;
    let outer: Slot | undefined;
    for (const symbol of analysis.symbols) {
      const slot: Slot = { symbol, unit, wanted: false, live: false };
      const { name, hidden, parent } = symbol;
      unit.slots.push(slot);
      if (parent && outer?.symbol.name === parent && symbol.endLine <= outer.symbol.endLine) {
        slot.owner = outer;
        outer.members ??= [];
        outer.members.push(slot);
      } else outer = slot;
      this.declared.add(name);
      append(hidden ? own : shared, name, slot);
      if (!hidden || parent) append(this.byString, name, slot);
      if (hidden) continue;
      if (parent || symbol.global || !namedImportsOnly) append(this.byMember, name, slot);
      if (symbol.global || (parent && namedImportsOnly)) append(this.byPlain, name, slot);
      if (!parent) for (const alias of symbol.exportedAs ?? [name]) append(unit.exports, alias, slot);
    }
  }

  want(slot: Slot, because?: string): void {
    if (because && !this.keptBecause.has(slot.symbol)) this.keptBecause.set(slot.symbol, because);
    slot.wanted = true;
    if (slot.live || (slot.owner && !slot.owner.live)) return;
    slot.live = true;
    this.queue.push(slot);
    for (const member of slot.members ?? []) if (member.wanted) this.want(member);
  }

  /** `name` is `*` for every export. Follows re-exports. */
  useExport(path: string, name: string, because: string): void {
    const pending = [{ path, name }];
    for (const next of pending) {
      const unit = this.units.get(next.path);
      if (!unit || unit.asked.has(next.name)) continue;
      unit.asked.add(next.name);
      const all = next.name === '*';
      for (const slot of all ? [...unit.exports.values()].flat() : (unit.exports.get(next.name) ?? [])) {
        if (!all || slot.symbol.exported) this.want(slot, name === slot.symbol.name ? undefined : because);
      }
      for (const { to, through } of this.graph.links.get(next.path) ?? []) {
        for (const [outer, inner] of through?.passesOn ?? []) {
          if (outer === '*') pending.push({ path: to, name: next.name });
          else if (all || outer === next.name) pending.push({ path: to, name: inner });
        }
      }
    }
  }

  /** The file's own exports that fit `pattern`, and those that it passes on. */
  useExportsLike(path: string, pattern: RegExp, because: string, seen = new Set([path])): void {
    for (const [name, slots] of this.units.get(path)?.exports ?? []) {
      for (const slot of pattern.test(name) ? slots : []) this.want(slot, because);
    }
    for (const { to, through } of this.graph.links.get(path) ?? []) {
      for (const [outer, inner] of through?.passesOn ?? []) {
        if (outer !== '*' && pattern.test(outer)) this.useExport(to, inner, because);
        else if (outer === '*' && !seen.has(to)) this.useExportsLike(to, pattern, because, seen.add(to));
      }
    }
  }

  /** Lets every file use the exports of this one by their plain names. Call it before any use. */
  offerEverywhere(path: string, because: string, seen = new Set([path])): void {
    for (const [name, slots] of this.units.get(path)?.exports ?? []) {
      this.declared.add(name);
      for (const slot of slots) append(this.byPlain, name, slot);
    }
    for (const { to, through } of this.graph.links.get(path) ?? []) {
      for (const [outer, inner] of through?.passesOn ?? []) {
        if (outer !== '*') this.useExport(to, inner, because);
        else if (!seen.has(to)) this.offerEverywhere(to, because, seen.add(to));
      }
    }
  }

  useAnywhere(name: string): void {
    this.release(this.byString, name);
  }

  use(unit: Unit, uses: string): void {
    for (const use of uses.split(' ')) {
      const mark = use[0];
      const name = mark === '.' || mark === '"' || mark === '*' ? use.slice(1) : use;
      if (mark === '*') this.patterns.add(name);
      if (!this.declared.has(name)) continue;
      this.release(unit.own, name);
      for (const file of unit.opened) this.useExport(file, name, `is used by ${unit.path}`);
      if (unit.shared !== unit.own) this.release(unit.shared, name);
      this.release(mark === '.' ? this.byMember : mark === '"' ? this.byString : this.byPlain, name);
    }
  }

  /** An unused class stands for its methods. */
  unused(): Slot[] {
    return [...this.units.values()].flatMap(({ slots }) =>
      slots.filter(({ live, owner }) => !live && (!owner || owner.live)),
    );
  }

  settle(): void {
    for (const [name, slots] of this.patterns.size > 0 ? this.byString : []) this.keepIfBuilt(name, slots);
    while (this.queue.length > 0) {
      for (const slot of this.queue) this.use(slot.unit, slot.symbol.uses);
      for (const slot of this.queue.splice(0)) this.keepIfDrivenFromOutside(slot);
    }
  }

  private keepIfBuilt(name: string, slots: Slot[]): void {
    for (const { index } of name.slice(0, MAX_BUILT_NAME).matchAll(WORD_BREAK)) {
      const pattern = [`${name.slice(0, index)}*`, `*${name.slice(index)}`].find((each) => this.patterns.has(each));
      for (const slot of pattern ? slots : []) {
        // Far more strings end in a plain word than look up a function, so such a one counts only for members.
        const counts = pattern?.includes('_') || slot.symbol.parent || slot.symbol.global;
        if (counts) this.want(slot, `may be looked up by a name like ${pattern}`);
      }
    }
  }

  /** A class in use, none of whose open methods the project calls, is most likely handed to a library that does. */
  private keepIfDrivenFromOutside({ members, unit, symbol: owner }: Slot): void {
    // What a known framework or a base class calls is judged by those.
    if (owner.managed || owner.bases?.some((base) => base !== 'object')) return;
    const open = members?.filter(({ symbol }) => !symbol.hidden && !/^(_|constructor$)/.test(symbol.name)) ?? [];
    if (open.some(({ live }) => live)) return;
    for (const slot of open) this.want(slot, 'may be called by a library that is given its class');
    // Its subclasses are called in the same way.
    if (owner.bases) this.use(unit, open.map(({ symbol }) => `.${symbol.name}`).join(' '));
  }

  private release(waiting: Waiting, name: string): void {
    const slots = waiting.get(name);
    if (!slots) return;
    waiting.delete(name);
    for (const slot of slots) this.want(slot);
  }
}
