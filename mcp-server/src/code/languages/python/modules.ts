import { basename } from 'node:path';
import { append, memoized } from '../../../platform/collections.ts';
import { folderOf, nameOf, tailsOf, upwardFrom, within } from '../../files/path-math.ts';
import type { ImportFact, Target } from '../language.ts';
import type { ProjectView } from '../project-view.ts';
import { wordSet } from '../syntax.ts';

// The standard modules that projects most often have a namesake of, deeper in their own packages.
const STANDARD = wordSet(`abc argparse array ast asyncio base64 calendar cmd code codecs collections concurrent copy csv
  dataclasses datetime decimal email enum errno functools glob gzip hashlib html http inspect io json keyword locale
  logging math operator os parser pathlib pickle platform profile queue random re resource secrets select signal site
  socket sqlite3 ssl stat statistics string struct subprocess sys threading time token tokenize trace types typing
  unittest urllib uuid warnings xml`);

function modulePath(file: string): string {
  return file.replace(/(^|\/)__init__\.pyi?$|\.py[iw]?$/, '');
}

/** Finds modules without knowing `sys.path`: any folder may be on it, the likeliest first. */
export class Modules {
  private readonly ownPrefix: string;
  private readonly byPath = new Map<string, string[]>();
  /** The end of a module's path → the folders from which that end would be its name. */
  private readonly rootsByTail = new Map<string, Set<string>>();
  private readonly holdsScript = memoized((folder) =>
    this.project.inFolder(folder).some((path) => this.project.analyses.get(path)?.entry),
  );

  constructor(
    private readonly project: ProjectView,
    files: string[],
  ) {
    this.ownPrefix = `${basename(project.root)}/`;
    for (const file of files) {
      const path = modulePath(file);
      // A package hides the module of the same name beside it.
      if (folderOf(file) !== path && this.isPackage(path)) continue;
      append(this.byPath, path, file);
      for (const tail of tailsOf(path)) {
        const roots = this.rootsByTail.get(tail) ?? new Set();
        this.rootsByTail.set(tail, roots.add(path.slice(0, Math.max(0, path.length - tail.length - 1))));
      }
    }
  }

  isPackage(folder: string): boolean {
    return this.project.files.has(folder ? `${folder}/__init__.py` : '__init__.py');
  }

  resolve(from: string, { specifier, names, bare }: Pick<ImportFact, 'specifier' | 'names' | 'bare'>): Target[] {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const written = specifier.slice(dots).replaceAll('.', '/');
    // The folder that was given may be the package itself, which its files import by name.
    const isOwn =
      dots === 0 &&
      `${written}/`.startsWith(this.ownPrefix) &&
      this.project.under(this.ownPrefix.slice(0, -1)).length === 0 &&
      !this.rootsByTail.has(written);
    const path = isOwn ? written.slice(this.ownPrefix.length) : written;
    const base = dots > 0 ? within(folderOf(from), '../'.repeat(dots - 1)) : isOwn ? '' : undefined;
    if (path.includes('*')) return this.computed(from, base, path);
    const submodules = names.map((name) => ({ name, path: within(path, name) }));
    const paths = [path, ...submodules.map((each) => each.path)];
    return (base === undefined ? this.rootsFor(from, paths) : [{ root: base, guess: false }]).flatMap(
      ({ root, guess }) => {
        const found = submodules.flatMap(({ name, path: sub }) =>
          this.at(within(root, sub)).map((file) => ({ file, guess, whole: bare?.includes(name) })),
        );
        const implied = names.length > 0 && found.length >= names.length;
        const own = this.at(within(root, path)).map((file) => ({ file, guess, implied }));
        const parents = upwardFrom(folderOf(path)).filter((folder) => folder || base !== undefined);
        const passed = parents
          .flatMap((folder) => this.at(within(root, folder)))
          .map((file) => ({ file, guess, implied: true }));
        return [...own, ...found, ...passed];
      },
    );
  }

  /** `pkg.module`, `pkg.module.Name` or `module:name`, in a string or a settings file. */
  mention(from: string, token: string): Target[] {
    const [, dotted, colon] = /^([A-Za-z_]\w*(?:\.\w+)*)(:[\w.]*)?$/.exec(token) ?? [];
    if (!dotted) return [];
    const parts = dotted.split('.');
    for (let length = parts.length; length >= Math.max(colon ? 1 : 2, parts.length - 2); length--) {
      const specifier = parts.slice(0, length).join('.');
      const targets = this.resolve(from, { specifier, names: ['__main__'] });
      const isWhole = length === parts.length && !colon;
      if (targets.length > 0)
        return targets.map(({ file, guess, implied }) => ({ file, guess, whole: isWhole && !implied }));
    }
    // One word is too little to go by, unless that module declares the next.
    const declares = ({ file }: Target): boolean =>
      !!this.project.analyses.get(file)?.symbols.some(({ name, parent }) => name === parts[1] && !parent);
    const modules = parts.length === 2 ? this.resolve(from, { specifier: parts[0] ?? '', names: [] }) : [];
    return modules.filter(declares).map(({ file }) => ({ file, guess: true }));
  }

  private isOnlyItself(from: string, path: string): boolean {
    return `${path}.py` === from && !this.isPackage(path);
  }

  private at(path: string): string[] {
    return this.byPath.get(path) ?? [];
  }

  private computed(from: string, base: string | undefined, pattern: string): Target[] {
    const prefix = pattern.replace(/\*.*/, '');
    const roots =
      base === undefined ? upwardFrom(folderOf(from)).flatMap((folder) => [folder, within(folder, 'src')]) : [base];
    const files = roots.flatMap((root) => this.project.matching(`${root ? `${root}/` : ''}${prefix}**.py`));
    return files.map((file) => ({ file, whole: true, guess: !prefix && nameOf(from) !== '__init__.py' }));
  }

  private rootsFor(from: string, paths: string[]): { root: string; guess: boolean }[] {
    const top = paths[0]?.split('/')[0] ?? '';
    const sets = paths.flatMap((path) => this.rootsByTail.get(path) ?? []);
    if (sets.length === 0) return [];
    const around = upwardFrom(folderOf(from)).filter(
      (folder) => sets.some((roots) => roots.has(folder)) && !this.isOnlyItself(from, within(folder, top)),
    );
    const isOnPath = (folder: string): boolean => !this.isPackage(folder) || folder === '' || nameOf(folder) === 'src';
    const nearest = around.find(isOnPath);
    if (nearest !== undefined) return [{ root: nearest, guess: false }];
    if (STANDARD.has(top)) return [];
    const all = [...new Set(sets.flatMap((roots) => [...roots]))];
    const elsewhere = all.filter(isOnPath);
    const inProduct = elsewhere.filter((root) => !/(^|\/)(tests?|examples?|docs?|build)(\/|$)/.test(root));
    const beside = around.find(this.holdsScript);
    if (beside !== undefined && inProduct.length === 0) return [{ root: beside, guess: false }];
    const likely = [...around, ...(inProduct.length > 0 ? inProduct : elsewhere)];
    const roots = likely.length > 0 ? likely : all;
    return roots.map((root) => ({ root, guess: root !== inProduct[0] || inProduct.length > 1 }));
  }
}
