// What stoa must know of a static site generator. Its configuration is read as data, and never run.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../platform/files.ts';

/** How a heading's id is made from its words. */
export type IdStyle = 'github' | 'vitepress' | 'mkdocs' | 'mkdocs-unicode';

/** A folder of pages, and where their translations go. */
export interface SiteSection {
  sourceRoot: string;
  targetPattern: string;
}

/** Paths are from the folder that the site was looked for from, with forward slashes. */
export interface Site {
  generator: 'Docusaurus' | 'Starlight' | 'VitePress' | 'MkDocs' | 'Hugo';
  config: string;
  /** The folders that it publishes. */
  published: string[];
  /** The main one first. */
  sections(language: string): SiteSection[];
  defaultLanguage: string;
  languages: string[];
  ids: IdStyle;
  /** Whether `{#id}` after a heading gives it that id. Where MDX would take it for code, it needs a backslash first. */
  bracedIds: boolean | 'escaped';
  /** The addresses for which the site finds a page's translation by itself, so that they must stay as they are. */
  keeps: 'all' | 'pages' | 'routes' | 'none';
  /** Whether a link from the site's root must name the language, as in `/fr/guide`. */
  prefixesLinks: boolean;
  /** How to make the site build a language, and how to keep a folder out of it. Each follows "In <config>, ". */
  addLanguage(language: string): string;
  leaveOut(folder: string): string;
}

/** A folder that may be the top of a site. */
export class SiteFolder {
  constructor(
    readonly root: string,
    readonly folder: string,
    readonly names: string[],
  ) {}

  /** A path in this folder, as seen from `root`. */
  path(...steps: string[]): string {
    return join(this.folder, ...steps)
      .replaceAll('\\', '/')
      .replace(/^\.$|\/$/, '');
  }

  has(path: string): boolean {
    return statSync(join(this.root, path), { throwIfNoEntry: false }) !== undefined;
  }

  read(path: string): string {
    const file = join(this.root, path);
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? (readText(file) ?? '') : '';
  }

  find(name: RegExp): string | undefined {
    const found = this.names.find((each) => name.test(each));
    return found && this.path(found);
  }
}

export function under(folder: string, path: string): string {
  return folder ? `${folder}/${path}` : path;
}

/** Sources in a folder named for their language, such as `docs/en`, have their translations beside that folder. */
export function besideLanguageFolder(sourceRoot: string, language: string): SiteSection | undefined {
  const steps = sourceRoot.split('/');
  const at = steps.lastIndexOf(language);
  return at < 0 ? undefined : { sourceRoot, targetPattern: `${steps.with(at, '@lang').join('/')}/@path` };
}
