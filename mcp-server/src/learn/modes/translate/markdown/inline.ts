import type { Definition, Nodes } from 'mdast';
import type { MdxJsxFlowElement, MdxJsxTextElement } from 'mdast-util-mdx';
import { isExternal } from '../../../../code/markdown/address.ts';
import { textOf } from '../../../../code/markdown/tree.ts';
import { oneLine } from '../../../../platform/text.ts';
import { type Attribute, addHtml, addMark, addTag, addText, type Place } from './markup.ts';
import { type Block, LINK_END, LINK_START, OPAQUE } from './page.ts';
import { unmask } from './parse.ts';

export type Definitions = Map<string, Definition>;

/** Elements that show commands, output or code, which is not prose. */
export const VERBATIM = /^(code|pre|(Code|Console|Terminal)(Block\w*)?)$/;

export function placeOf({ position }: Nodes, fallback = 1): Place {
  return { line: position?.start.line ?? fallback, range: [position?.start.offset ?? 0, position?.end.offset ?? 0] };
}

export function addExpression(block: Block, code: string, place: Place): void {
  const value = code.trim();
  if (/^((['"]) *\2)?$/.test(value) || /^\/\*(?:(?!\*\/)[\s\S])*\*\/$/.test(value)) return;
  addMark(block, 'expression', `{${unmask(value).replace(/\s+/g, ' ')}}`, place);
  block.prose += OPAQUE;
}

export function addElement(block: Block, node: MdxJsxFlowElement | MdxJsxTextElement): void {
  const attributes = node.attributes.map((attribute): Attribute => {
    if (attribute.type === 'mdxJsxExpressionAttribute') return { name: '', value: attribute.value, computed: true };
    const { name, value = null } = attribute;
    return value === null || typeof value === 'string'
      ? { name, value: value && unmask(value), computed: false }
      : { name, value: unmask(value.value), computed: true };
  });
  addTag(block, node.name ?? '', attributes, placeOf(node));
}

/** The text that a heading's id is made from. */
export function plainText(node: Nodes): string {
  return unmask(textOf(node));
}

function isBareAddress(url: string, text: string): boolean {
  return /^(https?:|mailto:)/.test(url) && (url === text || url === `mailto:${text}` || url === `http://${text}`);
}

/** Reads phrasing content into the block's prose and marks. */
export function addInline(block: Block, nodes: Nodes[], definitions: Definitions): void {
  let inCodeTag = false;
  for (const node of nodes) {
    const place = placeOf(node, block.line);
    switch (node.type) {
      case 'text':
        if (inCodeTag) addMark(block, 'code', unmask(node.value), place);
        else addText(block, unmask(node.value), place);
        break;
      case 'break':
        block.prose += '\n';
        break;
      case 'inlineCode':
        addMark(block, 'code', oneLine(unmask(node.value)), place);
        block.prose += OPAQUE;
        break;
      case 'html':
        inCodeTag = /^<code[\s>]/i.test(node.value);
        addHtml(block, unmask(node.value), place);
        break;
      case 'mdxTextExpression':
        addExpression(block, node.value, place);
        break;
      case 'mdxJsxTextElement':
        addElement(block, node);
        if (VERBATIM.test(node.name ?? '') && node.children.every((child) => child.type === 'text')) {
          addMark(block, 'code', plainText(node), place);
          block.prose += OPAQUE;
        } else addInline(block, node.children, definitions);
        break;
      case 'footnoteReference':
        addMark(block, 'footnote', `[^${node.identifier}]`, place);
        break;
      case 'strong':
      case 'emphasis':
      case 'delete':
        addMark(block, node.type, '', place);
        addInline(block, node.children, definitions);
        break;
      case 'image':
      case 'imageReference':
      case 'link':
      case 'linkReference': {
        const written = 'url' in node ? node : definitions.get(node.identifier);
        const url = unmask(written?.url ?? '');
        addMark(block, 'children' in node ? 'link' : 'image', url, { ...placeOf(written ?? node), line: place.line });
        const cited = isExternal(url);
        if (cited) block.prose += LINK_START;
        if (!('children' in node)) block.prose += `${OPAQUE}${unmask(node.alt ?? '')}`;
        else if (isBareAddress(url, plainText(node))) block.prose += OPAQUE;
        else addInline(block, node.children, definitions);
        if (cited) block.prose += LINK_END;
        break;
      }
    }
  }
}
