// Where each page's translation goes, and which files among the sources are translations already.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isWithin } from '../../../code/files/path-math.ts';
import { isMarkdown, MARKDOWN_ENDINGS } from '../../../code/markdown/address.ts';
import { escapeRegExp } from '../../../platform/text.ts';
import { isUsualLanguage, sameLanguage } from '../../generators/languages.ts';
import { under } from '../../generators/site.ts';

/** Paths are from `root`, with forward slashes. */
export interface LayoutSpec {
  root: string;
  sourceRoot: string;
  /** With `@lang`, `@path` and `@stem`. */
  pattern: string;
  language: string;
  sourceLanguage?: string;
  /** The site's languages. Their pages are translations even where they have no source. */
  languages?: string[];
}

const TOKEN = /@(lang|path|stem)/g;
const ANY_TAG = '[a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{2,4}){0,2}';
const TOP_PAGES = ['index', '_index', 'README'];

export function isPattern(path: string): boolean {
  return /@(path|stem)/.test(path);
}

function stemOf(path: string): string {
  return path.replace(/\.[^./]+$/, '');
}

/** Matches what `pattern` gives for any page in any language. */
function matcherOf(pattern: string, language: string): RegExp {
  const seen = new Set<string>();
  const source = escapeRegExp(pattern).replace(TOKEN, (_, name: string) => {
    if (seen.has(name)) return `\\k<${name}>`;
    seen.add(name);
    return `(?<${name}>${name === 'lang' ? `${escapeRegExp(language)}|${ANY_TAG}` : '.+'})`;
  });
  return new RegExp(`^${source}$`, 's');
}

export class Layout {
  /** With `@lang` also where the pattern spells the language out. */
  private readonly general: string;
  private readonly matchers: RegExp[];
  private readonly sourceLanguage: string;

  constructor(readonly spec: LayoutSpec) {
    const { pattern, language, sourceRoot, sourceLanguage = 'en' } = spec;
    const spelled = new RegExp(`(?<=^|[/._-])${escapeRegExp(language)}(?=[/._-])`, 'g');
    this.general = language ? pattern.replace(spelled, '@lang') : pattern;
    this.sourceLanguage = sourceLanguage;
    const bySuffix = under(sourceRoot, '@stem.@lang.md');
    this.matchers = [
      matcherOf(this.general, language),
      matcherOf(bySuffix, language),
      matcherOf(`${bySuffix}x`, language),
    ];
  }

  get namesLanguage(): boolean {
    return this.general.includes('@lang');
  }

  /** The pattern in this language, as a person would look for the pages. */
  get glob(): string {
    return this.fill('**', '**/*');
  }

  /** The folder that mirrors the source root, if the translations have one to themselves. */
  get folder(): string | undefined {
    const folder = /^([^\0]*)\/\0(\.\w+)?$/.exec(this.fill('\0', '\0'))?.[1];
    return folder === undefined || isWithin(folder, this.spec.sourceRoot) ? undefined : folder;
  }

  private fill(path: string, stem: string): string {
    const values: Record<string, string> = { lang: this.spec.language, path, stem };
    return this.spec.pattern.replace(TOKEN, (_, name: string) => values[name] ?? '');
  }

  /** Undefined outside the source root. A folder or an image has a place only where a whole tree is mirrored. */
  targetOf(path: string): string | undefined {
    const { sourceRoot } = this.spec;
    if (!isWithin(sourceRoot, path) || (sourceRoot === '' && path.startsWith('../'))) return undefined;
    const inner = sourceRoot ? path.slice(sourceRoot.length + 1) : path;
    if (!isMarkdown(inner)) return this.folder && posix.join(this.folder, inner);
    // Where languages are suffixes, the source may have one too: a.en.md becomes a.fr.md.
    const suffix = this.general.includes('@stem.@lang') ? `.${this.sourceLanguage}` : undefined;
    const stem = stemOf(inner);
    return this.fill(inner, suffix && stem.endsWith(suffix) ? stem.slice(0, -suffix.length) : stem);
  }

  private hasSource(stem: string, except: string): boolean {
    const { root, sourceRoot } = this.spec;
    return [stem, `${stem}.${this.sourceLanguage}`]
      .flatMap((name) => MARKDOWN_ENDINGS.map((ending) => under(sourceRoot, `${name}.${ending}`)))
      .some((path) => path !== except && existsSync(join(root, path)));
  }

  /** A folder such as `it` is a language's only if it repeats the top page of the sources. */
  private hasTopPage(language: string, except: string): boolean {
    const folder = this.general.replaceAll('@lang', language).replace(/\/@path$/, '');
    return TOP_PAGES.some(
      (stem) =>
        MARKDOWN_ENDINGS.some((ending) => existsSync(join(this.spec.root, folder, `${stem}.${ending}`))) &&
        this.hasSource(stem, except),
    );
  }

  /** The language of a page that is itself a translation. */
  languageOf(path: string): string | undefined {
    for (const [at, matcher] of this.matchers.entries()) {
      const { lang, stem, path: inner } = matcher.exec(path)?.groups ?? {};
      if (!lang) continue;
      const isOurs = at === 0 && lang === this.spec.language;
      if (isOurs) return lang;
      if (at === 0 && isWithin(this.general.replaceAll('@lang', lang).replace(/\/@path$/, ''), this.spec.sourceRoot))
        continue;
      const isListed = this.spec.languages?.some((each) => sameLanguage(each, lang));
      if (at === 0 && isListed && !sameLanguage(lang, this.sourceLanguage)) return lang;
      if (!isUsualLanguage(lang)) continue;
      if (this.hasSource(stem ?? stemOf(inner ?? ''), path) || (inner && this.hasTopPage(lang, path))) return lang;
    }
    return undefined;
  }
}

/** Says how a pattern sends two pages to one path, or a page onto a source. */
export function findClash(pairs: [source: string, target: string][]): string | undefined {
  const sources = new Set(pairs.map(([source]) => source));
  const owners = new Map<string, string>();
  for (const [source, target] of pairs) {
    if (sources.has(target)) return `The translation of ${source} would be ${target}, which is a source`;
    if (owners.has(target)) return `${owners.get(target)} and ${source} would both be translated to ${target}`;
    owners.set(target, source);
  }
  return undefined;
}
