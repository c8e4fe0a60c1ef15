// Which tags and template tags a page cannot do without.
import { countEach } from '../../../../platform/collections.ts';
import { sum } from '../../../../platform/numbers.ts';
import { lineAt, plural } from '../../../../platform/text.ts';
import { flatten, type Mark, type Page } from '../markdown/page.ts';
import { TEMPLATE_TAG } from '../markdown/template-tags.ts';
import { quote, type Report } from './problem.ts';

const EMBEDS = /^(img|video|audio|iframe|embed|object|svg|script|pre)$/;
/** HTML closes these by itself. */
const SELF_CLOSING = /^(p|li|dt|dd|tr|td|th|thead|tbody|hr|input|source|col|meta|link|area|track)$/;

const SHOWS_NOTHING = /^(assign|set)$/;

const PAIRED = ['a', 'abbr', 'aside', 'details', 'dfn', 'div', 'font', 'kbd', 'span', 'sub', 'sup', 'table'];

/** The name of a tag or a shortcode, after a slash if it closes one. */
export function nameOf({ kind, value }: Mark): string {
  if (kind !== 'tag' && kind !== 'expression') return '';
  const [, closes, name = ''] = /^(?:<|\{\{[<%]|\{%-?) ?(\/ ?|end)?([\w./:-]+)/.exec(value) ?? [];
  return closes ? `/${name}` : name;
}

/** How often a page opens and closes each element. */
export class Elements {
  private readonly counts: Map<string, number>;

  constructor(private readonly page: Page) {
    const tags = page.sections.flatMap(flatten).flatMap(({ marks }) => marks.filter(({ kind }) => kind === 'tag'));
    // A site fills in its template tags before it reads the Markdown, wherever they stand.
    const templates = (page.text.match(TEMPLATE_TAG) ?? []).map(
      (value): Mark => ({ kind: 'expression', value, line: 1 }),
    );
    this.counts = countEach([...tags, ...templates].map(nameOf));
  }

  count(name: string): number {
    return this.counts.get(name) ?? 0;
  }

  /** Whether the element stands around other content, which is checked by itself. */
  wraps(name: string): boolean {
    return !EMBEDS.test(name) && (this.count(`/${name}`) > 0 || this.page.text.includes(`</${name}>`));
  }

  unclosed(name: string): number {
    return this.count(name) - this.count(`/${name}`);
  }
}

/** Whether the page breaks or shows less without this tag: it leaves its partner alone, or stands for content. */
export function isNeeded(mark: Mark, source: Elements, target: Elements, isMdx: boolean): boolean {
  const name = nameOf(mark).replace(/^\//, '');
  if (mark.kind === 'expression' && SHOWS_NOTHING.test(name)) return false;
  if (name === '') return !/^\{:? ?[#.]/.test(mark.value);
  // What a tag embeds by its address is checked as that address.
  if (mark.kind === 'tag' && (SELF_CLOSING.test(name) || /^<img .*src=…/.test(mark.value))) return false;
  // A bare word in angle brackets that is never closed stands for something to fill in.
  if (/^<[a-z_]+>$/.test(mark.value) && !source.wraps(name) && !EMBEDS.test(name)) return false;
  if (!source.wraps(name)) return target.count(name) < source.count(name);
  // MDX that leaves a tag open does not parse.
  return !(isMdx && mark.kind === 'tag') && ![0, source.unclosed(name)].includes(target.unclosed(name));
}

/** Bold and italics may be written as tags or with stars, so only their balance is compared. */
export function checkStyleTags(source: Page, target: Page, report: Report): void {
  for (const name of ['b', 'strong', 'i', 'em']) {
    const tag = new RegExp(`</?${name}(?: [^<>]*)?>`, 'g');
    const unclosed = ({ text }: Page): number => sum(text.match(tag) ?? [], (each) => (each[1] === '/' ? -1 : 1));
    if (unclosed(target) === 0 || unclosed(source) !== 0) continue;
    const lines = { line: lineAt(target.text, target.text.search(tag)), sourceLine: 1 };
    report(
      'html',
      lines,
      `The page's ${quote(`<${name}>`)} and ${quote(`</${name}>`)} tags do not pair up.`,
      'warning',
    );
  }
}

/** A tag that a translator adds must be closed too. One that the source has is reported where it is missing. */
export function checkAddedTags(sourcePage: Page, targetPage: Page, report: Report): void {
  const [source, target] = [new Elements(sourcePage), new Elements(targetPage)];
  for (const name of PAIRED) {
    const [opened, closed] = [target.count(name), target.count(`/${name}`)];
    if (opened === closed || source.unclosed(name) !== 0 || Math.max(opened, closed) <= source.count(name)) continue;
    const line = lineAt(targetPage.text, targetPage.text.search(`</?${name}\\b`));
    const message = `The page opens ${quote(`<${name}>`)} ${plural(opened, 'time')} and closes it ${plural(closed, 'time')}.`;
    report('html', { line, sourceLine: 1 }, message);
  }
}
