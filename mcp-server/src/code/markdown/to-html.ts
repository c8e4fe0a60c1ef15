// A syntax tree as HTML. All text is escaped, and no address reaches the page unless the caller returns it.
import type { List, Nodes, Root, Table } from 'mdast';
import { Html, type HtmlValue, html } from '../../platform/html.ts';
import { definitionsOf } from './tree.ts';

export interface HtmlOptions {
  /** Where a link should lead; undefined leaves its words unlinked. */
  address(url: string): string | undefined;
  /** Markup in place of a node's own; undefined keeps that. `inner` renders its children. */
  replace?(node: Nodes, inner: () => HtmlValue, inLink: boolean): Html | undefined;
}

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  strong: 'strong',
  emphasis: 'em',
  delete: 's',
};

export function element(tag: string, content: HtmlValue, attributes?: HtmlValue): Html {
  return html`<${tag}${attributes}>${content}</${tag}>`;
}

/** An image becomes a link to it, so that the page loads nothing from elsewhere. */
export function toHtml(tree: Root, options: HtmlOptions): Html {
  const definitions = definitionsOf(tree);
  const all = (nodes: Nodes[], inLink = false): HtmlValue => nodes.map((node) => render(node, inLink));

  function list({ ordered, start, spread, children: items }: List): Html {
    const isTight = !spread && !items.some((item) => item.spread);
    const rows = items.map(({ checked, children }) => {
      const blocks = children.map((node) => (isTight && node.type === 'paragraph' ? all(node.children) : all([node])));
      return html`<li>${typeof checked === 'boolean' && (checked ? '[x] ' : '[ ] ')}${blocks}</li>\n`;
    });
    return element(ordered ? 'ol' : 'ul', rows, ordered && start !== 1 && html` start="${start}"`);
  }

  function table({ align, children }: Table): Html {
    const rows = children.map((row, index) => {
      const cells = row.children.map((cell, at) =>
        element(index ? 'td' : 'th', all(cell.children), align?.[at] && html` style="text-align:${align[at]}"`),
      );
      return html`<tr>${cells}</tr>\n`;
    });
    return html`<table><thead>${rows[0]}</thead><tbody>${rows.slice(1)}</tbody></table>`;
  }

  function render(node: Nodes, inLink: boolean): HtmlValue {
    const inner = (): HtmlValue => 'children' in node && all(node.children, inLink);
    const replaced = options.replace?.(node, inner, inLink);
    if (replaced) return replaced;
    switch (node.type) {
      case 'text':
      case 'html':
        return node.value;
      case 'inlineCode':
        return element('code', node.value);
      case 'code':
        return element('pre', element('code', `${node.value}\n`, node.lang && html` class="language-${node.lang}"`));
      case 'heading':
        return element(`h${node.depth}`, inner());
      case 'break':
        return new Html('<br>\n');
      case 'thematicBreak':
        return new Html('<hr>\n');
      case 'list':
        return list(node);
      case 'table':
        return table(node);
      case 'footnoteReference':
        return element('sup', node.label);
      case 'footnoteDefinition':
        return element('aside', [element('sup', node.label), inner()]);
      case 'link':
      case 'linkReference':
      case 'image':
      case 'imageReference': {
        const url = 'url' in node ? node.url : (definitions.get(node.identifier)?.url ?? '');
        const words = 'children' in node ? all(node.children, true) : `Image: ${node.alt || 'untitled'}`;
        const address = inLink ? undefined : options.address(url);
        return address ? element('a', words, html` href="${address}" rel="noreferrer"`) : words;
      }
      default: {
        const tag = TAGS[node.type];
        return tag ? element(tag, inner()) : inner();
      }
    }
  }

  return html`${tree.children.map((node) => [render(node, false), '\n'])}`;
}
