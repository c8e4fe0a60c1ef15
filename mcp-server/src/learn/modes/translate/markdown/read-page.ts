import type { Code, Heading, Nodes } from 'mdast';
import { MarkdownError, SlowMarkdownError, withPageDeadline } from '../../../../code/markdown/parse.ts';
import { definitionsOf } from '../../../../code/markdown/tree.ts';
import { conflictMarkerLines } from '../../../../platform/text.ts';
import type { IdStyle } from '../../../generators/site.ts';
import { indexBlocks } from './anchors.ts';
import { type Dialect, dialectsOf, FENCED_CODE } from './dialect.ts';
import { readFrontMatter } from './front-matter.ts';
import { headingIds } from './heading-ids.ts';
import { addElement, addExpression, addInline, type Definitions, placeOf, plainText, VERBATIM } from './inline.ts';
import { addHtml, addMark, addScript, addText, type Place } from './markup.ts';
import { type Block, newBlock, type Page, type Section } from './page.ts';
import { parseDialect, unmask } from './parse.ts';

const EXPLICIT_ID =
  /(?:\[#([^\s[\]]+)\]|\{(?::? ?(?:\.[^{}#]* )?#([^\s{}]+)[^{}]*|\/\* ?#?([^\s{}*]+) ?\*\/)\})[\s#=-]*$/;
const ATTRIBUTE_LINE = /^\{:? ?[#.][^{}\n]*\}$/;
const MARKER = /^(:{3,}|!!!|\?\?\?\+?|===|\/{3,}|<<<)[ \t]*([\w-]*)/;
const ALERT = /^\[!(\w+)\][+-]?/;

class PageReader {
  readonly sections: Section[] = [{ ...newBlock('heading', 1), start: 0 }];

  constructor(
    private readonly text: string,
    private readonly definitions: Definitions,
    private readonly idOf: (words: string) => string,
  ) {}

  /** Without a parent, blocks go to the section that is open, and a heading opens the next. */
  read(nodes: Nodes[], parent?: Block): void {
    for (const node of nodes) {
      const place = placeOf(node);
      if (node.type === 'html') {
        if (!/^<!--(?:(?!-->)[\s\S])*-->\s*$/.test(node.value)) {
          addHtml(this.markupBlock(place.line, parent), unmask(node.value), place);
        }
      } else if (
        node.type === 'heading' &&
        this.text.startsWith('{{', place.range[0]) &&
        place.line === node.position?.end.line
      ) {
        addText(this.markupBlock(place.line, parent), this.text.slice(...place.range), place);
      } else if (node.type === 'paragraph' && ATTRIBUTE_LINE.test(this.text.slice(...place.range)))
        this.attributeLine(place, parent);
      else if (node.type === 'mdxjsEsm') addScript(this.markupBlock(place.line, parent), unmask(node.value), place);
      else if (node.type === 'mdxFlowExpression') {
        if (node.data?.estree?.body.length) addExpression(this.markupBlock(place.line, parent), node.value, place);
      } else if (node.type === 'mdxJsxFlowElement') {
        addElement(this.markupBlock(place.line, parent), node);
        if (VERBATIM.test(node.name ?? '')) this.verbatim(node.children, parent);
        else this.read(node.children, parent);
        const end = { ...place, line: node.position?.end.line ?? place.line };
        if (node.children.length > 0) addMark(this.markupBlock(end.line, parent), 'tag', `</${node.name ?? ''}>`, end);
      } else {
        const block = this.blockOf(node);
        if (block?.heading && !parent) {
          this.sections.push(Object.assign(block, { start: this.text.lastIndexOf('\n', place.range[0]) + 1 }));
        } else if (block) this.siblings(parent).push(block);
      }
    }
  }

  /** Hugo and Jekyll let a heading's id stand on the line below it. Other attributes are markup. */
  private attributeLine(place: Place, parent?: Block): void {
    const written = this.text.slice(...place.range);
    const above = this.sections.at(-1);
    const id = EXPLICIT_ID.exec(written)?.[2];
    if (id && above?.heading && above.line === place.line - 1) Object.assign(above.heading, { id, explicit: true });
    else addMark(this.markupBlock(place.line, parent), 'expression', written, place);
  }

  private verbatim(nodes: Nodes[], parent?: Block): void {
    const [first, last] = [nodes[0], nodes.at(-1)];
    if (!first || !last) return;
    const text = this.text.slice(placeOf(first).range[0], placeOf(last).range[1]);
    // One line early, as if it had a fence.
    this.siblings(parent).push({
      ...newBlock('code', placeOf(first).line - 1),
      code: { text, info: '', closed: true },
    });
  }

  private siblings(parent?: Block): Block[] {
    return (parent ?? this.sections.at(-1))?.children ?? [];
  }

  /** Markup in a row is one block, so the blank lines between tags do not count. */
  private markupBlock(line: number, parent?: Block): Block {
    const siblings = this.siblings(parent);
    const last = siblings.at(-1);
    if (last?.kind === 'html') return last;
    const block = newBlock('html', line);
    siblings.push(block);
    return block;
  }

  private container(kind: Block['kind'], node: Nodes & { children: Nodes[] }, shape = ''): Block {
    const block = newBlock(kind, placeOf(node).line, shape);
    this.read(node.children, block);
    return block;
  }

  private phrasing(kind: Block['kind'], node: Nodes & { children: Nodes[] }, shape = ''): Block {
    const block = newBlock(kind, placeOf(node).line, shape);
    addInline(block, node.children, this.definitions);
    return block;
  }

  private blockOf(node: Nodes): Block | undefined {
    switch (node.type) {
      case 'heading':
        return this.headingOrMarker(node);
      case 'paragraph': {
        const block = this.phrasing('paragraph', node);
        // Nothing but an anchor, as a translator adds above a heading.
        const isAnchor = /^\s*$/.test(block.prose) && block.marks.every((mark) => mark.kind === 'tag');
        return isAnchor ? { ...block, kind: 'html' } : block;
      }
      case 'code':
        return this.code(node);
      case 'list':
        return this.container('list', node, node.ordered ? `numbered from ${node.start ?? 1}` : 'bulleted');
      case 'listItem': {
        const item = this.container('item', node, node.checked == null ? '' : node.checked ? '[x]' : '[ ]');
        for (const child of item.children) child.inList = true;
        return item;
      }
      case 'table':
        return this.container('table', node, `columns ${node.align?.map((side) => side ?? 'plain').join(' | ')}`);
      case 'tableRow':
        return this.container('row', node);
      case 'tableCell':
        return this.phrasing('cell', node);
      case 'blockquote':
        return this.quote(this.container('quote', node));
      case 'footnoteDefinition':
        return this.container('footnote', node, `[^${node.identifier}]`);
      case 'thematicBreak':
        return newBlock('rule', placeOf(node).line);
      default:
        return undefined;
    }
  }

  private quote(block: Block): Block {
    const [first] = block.children;
    const alert = ALERT.exec(first?.prose ?? '');
    if (!first || !alert) return block;
    first.prose = first.prose.slice(alert[0].length);
    if (first.prose.trim() === '' && first.marks.length === 0) block.children.shift();
    return { ...block, kind: 'admonition', shape: `[!${alert[1]?.toUpperCase()}]` };
  }

  private code(node: Code): Block {
    const { line, range } = placeOf(node);
    const written = this.text.slice(...range);
    const closed = !/^(```|~~~)/.test(written) || /\n[ \t>]*(`{3,}|~{3,})\s*$/.test(written);
    const info = [node.lang, node.meta].filter(Boolean).join(' ');
    const language = /^[\w+#.-]*/.exec(info)?.[0].toLowerCase();
    return { ...newBlock('code', line, language), code: { text: unmask(node.value), info, closed } };
  }

  private headingOrMarker(node: Heading): Block {
    const place = placeOf(node);
    const written = this.text.slice(...place.range);
    const [opening, fence = '', name = ''] = MARKER.exec(written) ?? [];
    if (fence === '<<<') {
      const snippet = newBlock('admonition', place.line, fence);
      addMark(snippet, 'link', /^<<<\s+([^\s{]+)/.exec(written)?.[1] ?? '', place);
      return snippet;
    }
    if (opening) {
      const marker = this.phrasing('admonition', node, `${fence.slice(0, 3)}${name}`);
      return { ...marker, prose: marker.prose.replace(MARKER, '').replace(/\{[^{}]*\}\s*$/, '') };
    }
    const block = this.phrasing('heading', node, `level ${node.depth}`);
    const explicit = EXPLICIT_ID.exec(written)?.slice(1).find(Boolean);
    const words = plainText(node).replace(EXPLICIT_ID, '');
    block.prose = block.prose.replace(EXPLICIT_ID, '');
    const id = explicit ?? this.idOf(words.trim());
    return {
      ...block,
      heading: {
        title: words.trim(),
        id,
        explicit: explicit !== undefined,
        braced: /(?<!\\)\{#[^{}]*\}\s*$/.test(written),
        aliases: [],
      },
    };
  }
}

/** Throws a `MarkdownError` if a merge left markers that `source` does not have. */
export function requireMerged(text: string, source = ''): void {
  const lines = conflictMarkerLines(text);
  if (lines.length > conflictMarkerLines(source).length)
    throw new MarkdownError(lines[0] ?? 1, 'a merge left a conflict marker. Resolve the conflict');
}

/** What a page is made of, for comparison. `text` has LF line ends. Throws a `MarkdownError`. */
export function readPage(text: string, dialect: Dialect, ids: IdStyle = 'github'): Page {
  // Inside a code block, markers may be what the page is about.
  if (conflictMarkerLines(text).length > 0)
    requireMerged(text.replace(FENCED_CODE, (code) => code.replace(/[^\n]/g, '')));
  const frontMatter = readFrontMatter(text);
  const tree = parseDialect(text, dialect);
  const reader = new PageReader(text, definitionsOf(tree), headingIds(ids));
  reader.read(tree.children);
  const page: Page = { text, dialect, frontMatter, sections: reader.sections, anchors: new Map(), links: [] };
  indexBlocks(page.sections, page);
  return page;
}

/** The page in its first dialect that can read it, or the last one's error. A path stands for the dialects that it may be in. */
export function tryReadPage(text: string, dialects: Dialect[] | { path: string }, ids?: IdStyle): Page | MarkdownError {
  const read = ([dialect = 'markdown', ...others]: Dialect[]): Page => {
    try {
      return readPage(text, dialect, ids);
    } catch (error) {
      if (others.length === 0 || !(error instanceof MarkdownError) || error instanceof SlowMarkdownError) throw error;
      return read(others);
    }
  };
  try {
    return withPageDeadline(text.length, () => read('path' in dialects ? dialectsOf(dialects.path, text) : dialects));
  } catch (error) {
    if (error instanceof MarkdownError) return error;
    throw error;
  }
}
