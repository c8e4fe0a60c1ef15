import { posix } from 'node:path';
import { append, memoized } from '../../platform/collections.ts';
import { globMatcher } from '../../platform/glob.ts';
import { readSource } from '../files/content.ts';
import { extensionOf } from '../files/language-names.ts';
import { folderOf, nameOf, tailsOf, withoutExtension } from '../files/path-math.ts';
import type { ProjectFile } from '../types.ts';
import { languageOf } from './index.ts';
import type { Analysis, Language } from './language.ts';

const EXTENSION_OF_SCRIPT: Record<string, string> = { JavaScript: 'js', TypeScript: 'ts', Python: 'py' };

export function languageOfFile(file: ProjectFile): Language | undefined {
  return languageOf(extensionOf(file.path) || (EXTENSION_OF_SCRIPT[file.language ?? ''] ?? ''));
}

/** A project's files, indexed for the questions that linkers ask. The root folder is ''. */
export class ProjectView {
  readonly files = new Map<string, ProjectFile>();
  private readonly byName = new Map<string, string[]>();
  private readonly byFolder = new Map<string, string[]>();
  private readonly byLanguage = new Map<Language, string[]>();
  private readonly languages = new Map<string, Language>();
  private readonly sorted: string[];
  private tails?: Map<string, string[]>;

  constructor(
    readonly root: string,
    files: ProjectFile[],
    readonly analyses: ReadonlyMap<string, Analysis>,
    readonly symlinks: string[],
  ) {
    for (const file of files.filter(({ role }) => role !== 'vendored')) {
      this.files.set(file.path, file);
      append(this.byName, nameOf(file.path), file.path);
      append(this.byFolder, folderOf(file.path), file.path);
      const analysis = analyses.get(file.path);
      const language = analysis && !analysis.unparsed ? languageOfFile(file) : undefined;
      if (!language) continue;
      append(this.byLanguage, language, file.path);
      this.languages.set(file.path, language);
    }
    this.sorted = [...this.files.keys()].sort();
  }

  /** The language that a file was parsed in, if it was. */
  languageOf(path: string): Language | undefined {
    return this.languages.get(path);
  }

  parsedIn(language: Language): string[] {
    return this.byLanguage.get(language) ?? [];
  }

  isSource(path: string): boolean {
    return this.files.get(path)?.role === 'source';
  }

  named(name: string): string[] {
    return this.byName.get(name) ?? [];
  }

  inFolder(folder: string): string[] {
    return this.byFolder.get(folder) ?? [];
  }

  /** Every file in a folder and below it. */
  under(folder: string): string[] {
    return folder ? this.sorted.slice(this.rank(`${folder}/`), this.rank(`${folder}0`)) : this.sorted;
  }

  /** The source files of interpreted languages that are in a folder, or fit a pattern. */
  readonly scriptsAt = memoized((place) => {
    const files = place.includes('*') ? this.matching(place) : place ? this.under(place) : [];
    return files.filter((file) => this.languageOf(file)?.interpreted && this.isSource(file));
  });

  /** The parsed files whose path, without its extension, ends with these whole folders and name. */
  endingIn(tail: string): string[] {
    if (!this.tails) {
      this.tails = new Map();
      for (const path of this.languages.keys()) {
        for (const each of tailsOf(withoutExtension(path))) append(this.tails, each, path);
      }
    }
    return this.tails.get(tail) ?? [];
  }

  /** Empty for a file that is absent or cannot be read. */
  read(path: string): string {
    try {
      return (this.files.has(path) && readSource(this.root, path)) || '';
    } catch {
      return '';
    }
  }

  /** The nearest folder at or above `folder` that holds a file of one of these names. */
  nearestWith(folder: string, names: string[]): string | undefined {
    if (names.some((name) => this.files.has(folder ? `${folder}/${name}` : name))) return folder;
    return folder ? this.nearestWith(folderOf(folder), names) : undefined;
  }

  /** The files that fit a pattern from the root. `*` stays in one folder and `**` does not; braces list choices. */
  matching(pattern: string): string[] {
    const fixed = /^[^*{]*/.exec(pattern)?.[0] ?? '';
    // Brackets and parentheses are parts of names here, as in `app/(shop)/[id]`.
    const glob = posix.normalize(pattern).replace(/[()[\]?+@!|]/g, '\\$&');
    // A pattern with many stars is no glob that people write, and could take very long to fail.
    if (glob.split(/\*+/).length > 7 || glob.length > 1000) return [];
    return this.under(folderOf(fixed)).filter(globMatcher(glob));
  }

  private rank(key: string): number {
    let low = 0;
    for (let high = this.sorted.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.sorted[middle] ?? '') < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
