// Files that a string names: `new Worker('./w.js')`, `<script src>`, `CMD ["python", "app.py"]`, a folder of plugins.

import { extensionOf } from '../files/language-names.ts';
import { folderOf, nameOf, tailsOf, upwardFrom, within, withoutExtension } from '../files/path-math.ts';
import { languageOf } from '../languages/index.ts';
import type { Target } from '../languages/language.ts';
import type { ProjectView } from '../languages/project-view.ts';

const MAX_NAMESAKES = 12;
const SAYS_NOTHING = /^(index|__init__|mod|lib)$/;
// Styling tools are given globs of the code whose class names they read.
const SCANS_FOR_CLASSES = /tailwind|unocss|windi\b|purgecss|\.(s?css|sass|less)$/;

export class NamedFiles {
  constructor(private readonly project: ProjectView) {}

  /** For a token with the extension of an analysed language. A built `x.js` stands for its `x.ts`. */
  byPath(from: string, token: string): Target[] {
    const path = token.replace(/[:#][\w:]*$/, '').replace(/^.*:/, '');
    const language = languageOf(extensionOf(path));
    // Naming a compiled language's file does not build it, unless its own code does the naming.
    if (!language || !(language.interpreted || this.project.languageOf(from) === language)) return [];
    if (path.includes('*')) return this.byGlob(from, path);
    const exact = upwardFrom(folderOf(from))
      .map((folder) => within(folder, path))
      .find((file) => this.project.languageOf(file));
    if (exact) return exact === from ? [] : [{ file: exact }];
    const stem = withoutExtension(path).replace(/^[./]+/, '');
    for (const tail of tailsOf(stem)) {
      const files = this.project
        .endingIn(tail)
        .filter((file) => file !== from && this.project.languageOf(file) === language);
      if (files.length === 0) continue;
      if (files.length > MAX_NAMESAKES || (files.length > 1 && SAYS_NOTHING.test(tail))) return [];
      return files.map((file) => ({ file, guess: files.length > 1 }));
    }
    return [];
  }

  /** A path with no extension whose last folder and name are a file's: some loader may know the rest. */
  byEnd(token: string): Target[] {
    const end = /[^/]+\/[\w-]+(?=$|[:#])/.exec(token)?.[0];
    const files = end ? this.project.endingIn(end).filter((file) => this.project.languageOf(file)?.interpreted) : [];
    return files.map((file) => ({ file, guess: true }));
  }

  /** `./plugins`, handed to a library that may load whatever lies there. */
  byFolder(from: string, token: string): Target[] {
    const language = this.project.languageOf(from);
    if (!language?.interpreted || !/^\.\.?\/.*\w/.test(token) || !this.project.isSource(from)) return [];
    const folder = upwardFrom(folderOf(from))
      .map((base) => within(base, token))
      .find((place) => this.project.inFolder(place).length > 0);
    if (!folder || from.startsWith(`${folder}/`)) return [];
    const files = this.project.inFolder(folder).filter((file) => this.project.languageOf(file) === language);
    return files.map((file) => ({ file, guess: true, whole: true }));
  }

  /** What a file that loads by a computed name may load: the folders that it names, or else those beside it. */
  byComputedLoad(from: string, tokens: string[]): Target[] {
    const language = this.project.languageOf(from);
    if (!language?.interpreted) return [];
    const bases = upwardFrom(folderOf(from));
    const folders = tokens.flatMap((token) => {
      const path = token.includes('/') ? token.replace(/\*.*/, '') : token.replaceAll('.', '/');
      if (!/\w/.test(path)) return [];
      const places = bases.flatMap((base) => [within(base, path), within(base, `src/${path}`)]);
      return places.find((place) => place && this.project.under(place).length > 0) ?? [];
    });
    const inFolders = folders.flatMap((folder) => this.project.under(folder));
    const byWord = tokens.flatMap((token) => (/^[\w-]+$/.test(token) ? this.project.endingIn(token) : []));
    const isCandidate = (file: string): boolean => file !== from && this.project.languageOf(file) === language;
    const leadsFolder = /^(index|__init__)$|load|regist|discover|plugin/i.test(withoutExtension(nameOf(from)));
    const near = leadsFolder && !inFolders.some(isCandidate) ? this.project.under(folderOf(from)) : [];
    const files = new Set([...inFolders, ...byWord, ...near].filter(isCandidate));
    return [...files].map((file) => ({ file, guess: true, whole: true }));
  }

  private byGlob(from: string, glob: string): Target[] {
    // `src/**/*.ts` is what linters and bundlers are given, and says nothing of what runs.
    const telling = withoutExtension(glob).replace(/\b(src|lib|app|packages|dist)\b|\W/g, '');
    if (!telling || !(this.project.isSource(from) || /orm|knex|data-?source|sequelize/i.test(from))) return [];
    if (SCANS_FOR_CLASSES.test(from)) return [];
    const pattern = `${withoutExtension(glob).replace(/^\W*?(dist|build)\//, 'src/')}.*`;
    const matches = upwardFrom(folderOf(from)).map((folder) => this.project.matching(within(folder, pattern)));
    const files = matches.find((found) => found.length > 0) ?? [];
    return files.filter((file) => this.project.languageOf(file)).map((file) => ({ file, guess: true }));
  }
}
