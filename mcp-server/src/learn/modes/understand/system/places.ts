// Where in the project a path or a name that a note writes is. An ambiguous one has no place.
import { posix } from 'node:path';
import type { Codebase, CodeSymbol } from '../../../../code/index.ts';
import { append } from '../../../../platform/collections.ts';
import { nameOf, parentOf, ROOT_FOLDER } from '../../../model/paths.ts';

export interface Place {
  /** A folder's ends in a slash. */
  path: string;
  symbol?: CodeSymbol;
}

type Declared = Required<Place>;

const SELF = /^(this|self|Self|cls)$/;

export function isUnder(folder: string, path: string): boolean {
  return folder === ROOT_FOLDER || path.startsWith(folder);
}

/** What code calls a file or a folder: its name, without an extension or a slash. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\.\w+$|\/$/, '');
}

/** The answer of the first group that has any, if it has exactly one. */
function soleIn<Item>(...groups: Item[][]): Item | undefined {
  const group = groups.find(({ length }) => length > 0);
  return group?.length === 1 ? group[0] : undefined;
}

/** `near` is always the source or the folder that the note is about. */
export class Places {
  private readonly paths = new Set<string>();
  private readonly tests = new Set<string>();
  private readonly byStem = new Map<string, string[]>();
  private readonly byName = new Map<string, Declared[]>();

  /** `base` holds the notes, which are no part of the system. */
  constructor(
    readonly codebase: Codebase,
    base: string,
  ) {
    for (const { path, role } of codebase.files) {
      if (path.startsWith(`${base}/`)) continue;
      if (role === 'test') this.tests.add(path);
      for (let at: string | undefined = path; at && !this.paths.has(at); at = parentOf(at)) {
        this.paths.add(at);
        append(this.byStem, stemOf(at).toLowerCase(), at);
      }
      for (const symbol of this.symbolsOf(path)) append(this.byName, symbol.name, { path, symbol });
    }
  }

  symbolsOf(path: string): CodeSymbol[] {
    return this.codebase.outlines.get(path)?.symbols ?? [];
  }

  /** The file itself, or a folder's files. A folder's tests count only if it holds nothing else. */
  filesAt(place: string): string[] {
    if (!place.endsWith('/')) return [place];
    const files = [...this.paths].filter((path) => !path.endsWith('/') && isUnder(place, path));
    const product = files.filter((path) => !this.tests.has(path) && this.codebase.outlines.has(path));
    return product.length > 0 ? product : files;
  }

  /** From the root, from any folder above `near`, or by its ending. TypeScript imports `a.ts` as `a.js`. */
  path(written: string, near: string): string | undefined {
    const spellings = [written, written.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'), `${written}/`];
    const starts: string[] = [];
    for (let at = near.endsWith('/') ? near : parentOf(near); at; at = parentOf(at)) starts.push(at);
    if (/\/./.test(written) && !written.startsWith('.')) starts.unshift(ROOT_FOLDER);
    const joined = starts.flatMap((start) => spellings.map((spelling) => posix.join(start, spelling)));
    const endsSo = (path: string): boolean => spellings.some((spelling) => path.endsWith(`/${spelling}`));
    const namesakes = this.byStem.get(stemOf(written).toLowerCase()) ?? [];
    return joined.find((path) => this.paths.has(path)) ?? this.nearest(namesakes.filter(endsSo), near);
  }

  /** The source file or the folder of code with this name, in any letter case. */
  module(name: string, near: string): string | undefined {
    const isCode = (path: string): boolean => this.filesAt(path).some((file) => this.codebase.outlines.has(file));
    return this.nearest((this.byStem.get(name.toLowerCase()) ?? []).filter(isCode), near);
  }

  private nearest(paths: string[], near: string): string | undefined {
    const folder = near.endsWith('/') ? near : (parentOf(near) ?? ROOT_FOLDER);
    const inside = paths.filter((path) => isUnder(folder, path));
    const isProduct = (path: string): boolean => !this.tests.has(path);
    return soleIn(
      inside.filter((path) => parentOf(path) === folder),
      inside.filter(isProduct),
      paths.filter(isProduct),
      paths,
    );
  }

  /**
   * The declaration of a name such as `Queue.push`, given in parts. The note's own file comes first, then what that
   * imports, then the whole project. `isCommonWord` keeps a word such as `name` from being sought that far.
   */
  symbol(names: string[], near: string, isCommonWord = false): Declared | undefined {
    const [name = '', owner] = names.toReversed();
    const fits = ({ path, symbol }: Declared): boolean => {
      if (owner === undefined) return path === near || !symbol.parent;
      if (SELF.test(owner)) return path === near && symbol.parent !== undefined;
      return (symbol.parent ? [symbol.parent] : [stemOf(path), stemOf(parentOf(path) ?? '')]).includes(owner);
    };
    const all = (this.byName.get(name) ?? []).filter(fits);
    const own = all.filter(({ path }) => path === near);
    // Overloads and a getter with its setter are one declaration.
    const [first] = own.some(({ symbol }) => !symbol.parent) ? own.filter(({ symbol }) => !symbol.parent) : own;
    if (first)
      return !first.symbol.parent || own.every(({ symbol }) => symbol.parent === first.symbol.parent)
        ? first
        : undefined;
    const others = all.filter(({ path }, at) => !this.tests.has(path) && all[at - 1]?.path !== path);
    const imported = new Set(this.codebase.edges.get(near)?.map(({ to }) => to));
    return soleIn(
      others.filter(({ path, symbol }) => imported.has(path) && (symbol.exported || !isCommonWord)),
      others.filter(({ path }) => !isCommonWord && near.endsWith('/') && isUnder(near, path)),
      others.filter(({ symbol }) => !isCommonWord && symbol.exported),
    );
  }
}
