// Ways to spoil a sound translation. Each gives every place where it can be done, as one edit to the text.
import type { Nodes } from 'mdast';
import type { Dialect } from '../../mcp-server/src/learn/modes/translate/markdown/dialect.ts';
import { parseDialect } from '../../mcp-server/src/learn/modes/translate/markdown/parse.ts';

export type Edit = [start: number, end: number, replacement: string];

interface Piece {
  node: Nodes;
  start: number;
  end: number;
  text: string;
}

export class Document {
  private readonly pieces: Piece[] = [];
  private readonly top: Set<Nodes>;

  constructor(
    readonly text: string,
    dialect: Dialect,
  ) {
    const visit = (node: Nodes): void => {
      const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
      if (end > start) this.pieces.push({ node, start, end, text: text.slice(start, end) });
      if ('children' in node) node.children.forEach(visit);
    };
    const tree = parseDialect(text, dialect);
    this.top = new Set(tree.children);
    visit(tree);
  }

  all(type: Nodes['type'], written = /^/): Piece[] {
    return this.pieces.filter((piece) => piece.node.type === type && written.test(piece.text));
  }

  /** Rewrites the first match in each node of a type. */
  change(type: Nodes['type'], from: RegExp, to: string): Edit[] {
    return this.all(type, from).map(({ start, end, text }) => [start, end, text.replace(from, to)]);
  }

  hasWords(from: number, to: number): boolean {
    return this.all('text', /\p{L} \p{L}/u).some(({ start }) => start >= from && start < to);
  }

  sections(): { start: number; body: number; end: number }[] {
    const headings = this.all('heading', /^#/).filter(({ node }) => this.top.has(node));
    return headings.map(({ start, end }, index) => ({
      start,
      body: end,
      end: headings[index + 1]?.start ?? this.text.length,
    }));
  }
}

const WHOLE = /^[\s\S]+$/;

function cutShort(target: Document, cutAt: (text: string) => number): Edit[] {
  return target.all('paragraph').flatMap(({ start, end, text }): Edit[] => {
    const at = text.length >= 60 ? cutAt(text) : 0;
    return at > 0 ? [[start + at, end, '']] : [];
  });
}

function fromSource<Part>(sources: Part[], targets: Part[], edit: (source: Part, target: Part) => Edit): Edit[] {
  return sources.length === targets.length ? sources.map((part, index) => edit(part, targets[index] as Part)) : [];
}

export const DAMAGE: Record<string, (target: Document, source: Document) => Edit[]> = {
  'heading level changed': (page) => page.change('heading', /^#{1,5} /, '#$&'),
  'heading made a paragraph': (page) => page.change('heading', /^#+ /, ''),
  'section dropped': (page) => page.sections().map(({ start, end }) => [start, end, '']),
  'section repeated': (page) => page.sections().map(({ start, end }) => [end, end, `\n${page.text.slice(start, end)}`]),
  'section emptied': (page) =>
    page
      .sections()
      .flatMap(({ body, end }): Edit[] => (page.text.slice(body, end).trim() ? [[body, end, '\n\n']] : [])),
  'written id changed': (page) => page.change('heading', /\{ ?#|\{\/\*/, '$&x-'),
  'written id dropped': (page) => page.change('heading', /^(.*[^\p{ASCII}].*?) *\{( ?#|\/\*).*\}/u, '$1'),
  'link to an id changed': (page) => page.change('link', /(\]\([^)#]*#)/, '$1x-'),
  'link target changed': (page) => page.change('link', /(\]\([^)#]+)/, '$1-x'),
  'link made text': (page) => page.change('link', /^\[([\s\S]*)\]\(.*\)$/, '$1'),
  'image target changed': (page) => page.change('image', /(\]\(.*?)\.(png|svg|jpe?g|webp|gif)/, '$1-x.$2'),
  'image dropped': (page) => page.change('image', WHOLE, ''),
  'code block dropped': (page) => page.change('code', WHOLE, ''),
  'code language changed': (page) => page.change('code', /^(`{3,})\w/, '$1x'),
  'inline code changed': (page) => page.change('inlineCode', /\w/, 'x$&'),
  'inline code made text': (page) => page.change('inlineCode', /^`([\w.-]+)`$/, '$1'),
  'table row dropped': (page) => page.all('tableRow').map(({ start, end }) => [start, end + 1, '']),
  'table cell dropped': (page) => page.change('tableRow', /\|[^|]+\|$/, '|'),
  'list item dropped': (page) => page.change('listItem', WHOLE, ''),
  'list item made a paragraph': (page) => page.change('listItem', /^([-*]|\d+\.) /, '\n'),
  'admonition type changed': (page) => page.change('heading', /^(:{3,} *)\w+/, '$1bug'),
  'admonition marker dropped': (page) => page.change('heading', /^:::.*/, ''),
  'front matter key renamed': (page) => page.change('yaml', /^(\w+):/m, '$1x:'),
  'front matter dropped': (page) => page.change('yaml', /^---\n\w[\s\S]+/, ''),
  'tag dropped': (page) => [
    ...page.change('html', /^<\/?(?!br)\w[^>]*>/, ''),
    ...page.change('mdxJsxFlowElement', /^<[^>]*\/>$/, ''),
  ],
  'tag attribute changed': (page) =>
    (['html', 'mdxJsxFlowElement', 'mdxJsxTextElement'] as const).flatMap((type) =>
      page.change(type, /^<\w[^>]*? (class|href|src|slot|v|type)="/, '$&x'),
    ),
  'paragraph dropped': (page) => page.change('paragraph', WHOLE, ''),
  'paragraph left untranslated': (page, source) =>
    fromSource(source.all('paragraph'), page.all('paragraph'), (was, is) => [is.start, is.end, was.text]).filter(
      ([, , text]) => text.split(/\s+/).length >= 5,
    ),
  'section left untranslated': (page, source) =>
    fromSource(source.sections(), page.sections(), (was, is) => [
      is.body,
      is.end,
      // Under `--code loose` the source's code is as right as the translation's.
      source.hasWords(was.body, was.end) ? source.text.slice(was.body, was.end) : page.text.slice(is.body, is.end),
    ]),
  'paragraph cut at its middle': (page) => cutShort(page, (text) => text.length >> 1),
  'paragraph cut at a sentence end in its first half': (page) =>
    cutShort(page, (text) => /^[\s\S]*(。|\. )/.exec(text.slice(0, text.length >> 1))?.[0].length ?? 0),
  'sentence repeated': (page) => page.change('paragraph', /^[^\n`[<{*]{20,}?(。|\. )/, '$&$&$&$&'),
  'file cut off': (page) =>
    [0.3, 0.5, 0.7, 0.9].map((share) => [Math.floor(page.text.length * share), page.text.length, '']),
};
