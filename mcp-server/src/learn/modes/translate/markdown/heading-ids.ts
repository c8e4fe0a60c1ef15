// The id that each site generator makes from a heading's words.
import GithubSlugger from 'github-slugger';
import type { IdStyle, Site } from '../../../generators/site.ts';

export type IdRules = Pick<Site, 'ids'> & Partial<Pick<Site, 'bracedIds' | 'generator'>>;

const SLUGS: Record<Exclude<IdStyle, 'github'>, (words: string) => string> = {
  mkdocs: (words) =>
    words
      .normalize('NFKD')
      .replace(/[^\w\s-]/g, '')
      .trim()
      .replace(/[-\s]+/g, '-'),
  'mkdocs-unicode': (words) =>
    words
      .normalize('NFC')
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  vitepress: (words) =>
    words
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .replace(/[\s!-/:-@[-`{-~“”‘’]+/g, '-')
      .replace(/^-|-$/g, '')
      .replace(/^\d/, '_$&'),
};

/** Gives the ids of one page's headings, in order. A repeated id gets a number. */
export function headingIds(style: IdStyle): (words: string) => string {
  if (style === 'github') {
    const slugger = new GithubSlugger();
    return (words) => slugger.slug(words);
  }
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return (words) => {
    const slug = SLUGS[style](words).toLowerCase();
    let id = slug;
    while (taken.has(id) || (id === '' && style !== 'vitepress')) {
      counts.set(slug, (counts.get(slug) ?? 0) + 1);
      id = `${slug}${style === 'vitepress' ? '-' : '_'}${counts.get(slug)}`;
    }
    taken.add(id);
    return id;
  };
}

/** What to end a heading with, so that it has this id on the site. */
export function anchorFor(id: string, site: IdRules | undefined): string {
  if (site?.bracedIds === 'escaped') return `\\{#${id}}`;
  return site?.bracedIds ? `{#${id}}` : `<a id="${id}"></a>`;
}
