// Whether the code bears out each arrow of a diagram. An arrow from A to B says that A uses B.
import { readSource } from '../../../../code/files/content.ts';
import { memoized } from '../../../../platform/collections.ts';
import type { Arrow, Graph } from '../../../../view/diagram/model.ts';
import { wordsIn } from '../checks.ts';
import { asPath, namesIn } from '../citations.ts';
import { BARREL, behindBarrels } from './map.ts';
import { type Place, type Places, stemOf } from './places.ts';

export interface SourceLine {
  path: string;
  line: number;
}

/** What a box stands for. With no place and no library, it is something outside the code, such as a user. */
export interface End {
  name: string;
  places: Place[];
  library?: string;
  /** A path in its label that the project does not have. */
  missing?: string;
}

export type Finding =
  | { status: 'confirmed'; evidence: SourceLine }
  /** `reason` completes "because". */
  | { status: 'refuted' | 'unchecked'; reason: string };

export type CheckedArrow = Finding & { arrow: Arrow; from: End; to: End };

const COMMENT = /^\s*(\/\/|\/?\*|#\s)/;
/** One with braces may hold code, and an apostrophe before a space may start a Rust lifetime. */
const PLAIN_STRING = /"[^"{}]*"|'[^'\s{}]*'/g;

export class ArrowChecker {
  private readonly linesOf = memoized((path) => (readSource(this.places.codebase.root, path) ?? '').split('\n'));

  constructor(
    private readonly places: Places,
    private readonly near: string,
  ) {}

  check(graph: Graph): { ends: Map<string, End>; arrows: CheckedArrow[] } {
    const ends = new Map([...graph.boxes.keys()].map((id) => [id, this.endOf(graph, id)]));
    const arrows = graph.arrows.flatMap((arrow) => {
      const [from, to] = [ends.get(arrow.from), ends.get(arrow.to)];
      return from && to && from !== to ? { arrow, from, to, ...this.judge(arrow, from, to) } : [];
    });
    return { ends, arrows };
  }

  /** By the paths in its label, else by the name that the label starts with, else by its id or its members. */
  private endOf(graph: Graph, id: string): End {
    const { places, near } = this;
    const label = graph.boxes.get(id)?.label ?? id;
    const [name = ''] = label.split('\n');
    const words = label.split(/[\s,()]+/).map((word) => word.replace(/:[\d-]*$|(?<=\/)\*+$/, ''));
    const paths = words.flatMap((word) => (/\/|\.\w+$/.test(word) && places.path(word, near)) || []);
    const symbol = places.symbol(namesIn(name) ?? [], paths[0] ?? near);
    if (symbol && (paths.length === 0 || paths.includes(symbol.path))) return { name, places: [symbol] };
    if (paths.length > 0) return { name, places: paths.map((path) => ({ path })) };
    const module = places.module(name, near) ?? places.path(name.replaceAll('.', '/'), near);
    if (module) return { name, places: [{ path: module }] };
    if (this.isLibrary(name)) return { name, places: [], library: name.toLowerCase() };
    const missing = words.find((word) => this.looksLikeSource(word));
    const byId = missing ? undefined : places.module(id, near);
    const members = [...graph.boxes].filter(([member, { group }]) => group === id && member !== id);
    const inside = members.flatMap(([member]) => this.endOf(graph, member).places);
    return { name, places: byId ? [{ path: byId }] : inside, missing };
  }

  /** `Node.js` is a product, and `out/report.json` may be a file that the program writes. */
  private looksLikeSource(word: string): boolean {
    const extension = /\.\w+$/.exec(asPath(word)?.path ?? '')?.[0];
    if (!extension || /^\p{Lu}\w*\.js$/u.test(word)) return false;
    return [...this.places.codebase.outlines.keys()].some((path) => path.endsWith(extension));
  }

  private importOf(library: string, path: string): SourceLine | undefined {
    const found = this.places.codebase.outlines.get(path)?.imports.find(({ specifier }) => {
      const name = specifier.toLowerCase().replace(/^node:/, '');
      return name === library || ['/', '.', '::'].some((mark) => name.startsWith(library + mark));
    });
    return found && { path, line: found.line };
  }

  private isLibrary(name: string): boolean {
    return (
      /^[\w@]/.test(name) &&
      [...this.places.codebase.outlines.keys()].some((path) => this.importOf(name.toLowerCase(), path))
    );
  }

  private judge(arrow: Arrow, from: End, to: End): Finding {
    const unchecked = (reason: string): Finding => ({ status: 'unchecked', reason });
    const [forward, backward] = [this.useOf(from, to), this.useOf(to, from)];
    const eitherWay = arrow.heads === 'none' || arrow.isReply;
    const evidence = arrow.heads === 'both' ? backward && forward : (forward ?? (eitherWay ? backward : undefined));
    if (evidence) return { status: 'confirmed', evidence };
    const outside = [from, to].find(({ places, library }, at) => places.length === 0 && !(library && at === 1));
    if (outside) return unchecked(`"${outside.name}" names no one file, folder or symbol of the project`);
    const unread = [from, to].find((end) => !end.library && !this.isParsed(end));
    if (unread) return unchecked(`"${unread.name}" is not code whose imports stoa can read`);
    if (arrow.isDotted && arrow.label) return unchecked('it is drawn as a link that no import shows');
    const [user, used] = forward ? [to, from] : [from, to];
    const reverse = forward ?? backward;
    const other = reverse ? `; the use goes the other way, at ${reverse.path}:${reverse.line}` : '';
    return { status: 'refuted', reason: `${describe(user)} does not use ${describe(used)}${other}` };
  }

  private isParsed({ places }: End): boolean {
    const { outlines } = this.places.codebase;
    return places.every(({ path }) => this.places.filesAt(path).some((file) => outlines.get(file)?.clean));
  }

  private useOf(from: End, to: End): SourceLine | undefined {
    const targets = to.places.map((place) => ({ place, files: new Set(this.places.filesAt(place.path)) }));
    for (const { path: start, symbol } of from.places) {
      for (const path of this.places.filesAt(start)) {
        const imported = to.library && this.importOf(to.library, path);
        if (imported) return imported;
        for (const { place, files } of targets) {
          // Where one folder lies in the other, its own imports say nothing of the outer one.
          if (start.endsWith('/') && files.has(path) && place.path.length >= start.length && !place.symbol) continue;
          const isOwn = (file: string): boolean =>
            start.endsWith('/') && start.length > place.path.length && file.startsWith(start);
          const line = this.lineOfUse(
            { path, symbol },
            place,
            (file) => files.has(file) && (!!place.symbol || !isOwn(file)),
          );
          if (line) return { path, line };
        }
      }
    }
    return undefined;
  }

  /** An import is enough between files. A symbol must also be named, and so must what comes through a barrel file. */
  private lineOfUse(user: Place, used: Place, isUsed: (file: string) => boolean): number | undefined {
    const { codebase } = this.places;
    const leading = codebase.edges.get(user.path) ?? [];
    const direct = leading.find(({ to, kind }) => isUsed(to) && kind !== 'package');
    if (direct && !user.symbol && !used.symbol) return direct.line;
    const reached = new Set([user.path, ...leading.flatMap(({ to }) => [...behindBarrels(codebase, to)])]);
    const files = [...reached].filter(isUsed);
    if (files.length === 0) return undefined;
    const declared = (file: string): string[] => [
      stemOf(file.replace(BARREL, '$1')),
      ...this.places
        .symbolsOf(file)
        .filter(({ parent }) => !parent)
        .map(({ name }) => name),
    ];
    const names = used.symbol ? [used.symbol.name] : files.flatMap(declared);
    const skipped = used.path === user.path ? used.symbol?.nameLine : undefined;
    // What a file's helpers do, its only class does.
    const classes = this.places.symbolsOf(user.path).filter(({ kind }) => kind === 'class');
    const isWholeFile = used.path !== user.path && classes.length === 1 && classes[0] === user.symbol;
    return (
      this.lineNaming(user, names, skipped) ?? (isWholeFile ? this.lineNaming({ path: user.path }, names) : undefined)
    );
  }

  /** The first line of code in a file, or in a symbol and its methods, that holds one of the names. */
  private lineNaming({ path, symbol }: Place, names: string[], skipped?: number): number | undefined {
    const own = symbol && [symbol, ...this.places.symbolsOf(path).filter(({ parent }) => parent === symbol.name)];
    const wanted = new Set(names);
    const at = this.linesOf(path).findIndex((text, index) => {
      const isInside = own?.some(({ line, endLine }) => line <= index + 1 && index < endLine) ?? true;
      if (!isInside || index + 1 === skipped || COMMENT.test(text)) return false;
      return [...wordsIn(text.replace(PLAIN_STRING, ''))].some((word) => wanted.has(word));
    });
    return at < 0 ? undefined : at + 1;
  }
}

function describe({ name, places: [place, other] }: End): string {
  if (!place || other) return name;
  return place.symbol ? `${place.symbol.name} (${place.path})` : place.path;
}
