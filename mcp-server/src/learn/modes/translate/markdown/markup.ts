// HTML, components and template tags, as marks.

import { countBreaks, oneLine } from '../../../../platform/text.ts';
import { type Block, type Mark, OPAQUE } from './page.ts';
import { FORMULA, formulaKey, TEMPLATE_TAG, templateKey } from './template-tags.ts';

export interface Place {
  line: number;
  range: [number, number];
}

export interface Attribute {
  name: string;
  value: string | null;
  /** JSX braces, or a Vue binding. */
  computed: boolean;
}

const ADDRESS = /^(href|src|to|link|url|poster|action|cite)$/i;
const WORDS = /(^|[-_:])(alt|placeholder|summary|abbr|lang|hreflang)$|(title|label|text|caption|description|heading)$/i;
const NEVER_WORDS = /^(class|classname|style|id|d|viewbox|rel|points|transform|allow|sandbox|srcset|sizes|slot)$/i;
const IMPORT = /(\b(?:from|import)\s*\(?\s*)(['"])([^'"\n]+)\2/g;
const PIECE =
  /<!--[\s\S]*?(?:-->|$)|<(script|style|pre|code)(?=[\s>])([^<>]*)>([\s\S]*?)(?:<\/\1\s*>|$)|<(\/?[a-z][\w.:-]*)((?:"[^"]*"|'[^']*'|[^'"<>])*)>/gi;
const ATTRIBUTE = /([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;

export function addMark(block: Block, kind: Mark['kind'], value: string, { line, range }: Place): void {
  block.marks.push(kind === 'link' || kind === 'image' ? { kind, value, line, range } : { kind, value, line });
}

function holdsWords(tag: string, { name, value }: Attribute): boolean {
  if (WORDS.test(name)) return true;
  // A component's own property holds words if it reads like words, in any script.
  return /^[A-Z]/.test(tag) && !NEVER_WORDS.test(name) && /\p{L} \p{L}|[^\p{ASCII}]/u.test(value ?? '');
}

/** A tag without what a translator may change: attributes that hold words, and addresses, which are links. */
export function addTag(block: Block, name: string, attributes: Attribute[], place: Place): void {
  const kept = attributes.map((attribute) => {
    if (attribute.value === null) return attribute.name;
    if (attribute.computed) addMark(block, 'script', `${attribute.name}={${oneLine(attribute.value)}}`, place);
    else if (ADDRESS.test(attribute.name)) addMark(block, name === 'img' ? 'image' : 'link', attribute.value, place);
    else if (!holdsWords(name, attribute)) return `${attribute.name}="${oneLine(attribute.value)}"`;
    return `${attribute.name}=…`;
  });
  if (/^(strong|b)$/.test(name) && kept.length === 0) addMark(block, 'strong', '', place);
  else if (/^(em|i)$/.test(name) && kept.length === 0) addMark(block, 'emphasis', '', place);
  else if (!/^(\/?w?br|\/strong|\/b|\/em|\/i)$/i.test(name)) {
    addMark(block, 'tag', `<${[name, ...kept.sort()].join(' ')}>`, place);
  }
}

/** A script, without the paths that it imports: those are links, and may be rebased. */
export function addScript(block: Block, code: string, place: Place): void {
  const rest = code.replace(IMPORT, (_, before: string, _quote: string, path: string) => {
    addMark(block, 'link', path, place);
    return `${before}…`;
  });
  addMark(block, 'script', oneLine(rest), place);
}

/** Words, and the formulas and template tags between them. */
export function addText(block: Block, text: string, place: Place): void {
  const take =
    (kind: Mark['kind'], keyOf: (written: string) => string) =>
    (written: string): string => {
      addMark(block, kind, keyOf(written), place);
      return OPAQUE;
    };
  block.prose += text
    .replace(FORMULA, take('formula', formulaKey))
    .replace(TEMPLATE_TAG, take('expression', templateKey));
}

function attributesOf(text: string): Attribute[] {
  return [...text.matchAll(ATTRIBUTE)].map(([, name = '', double, single, bare]) => ({
    name,
    value: double ?? single ?? bare ?? null,
    computed: /^(:|@|v-)/.test(name),
  }));
}

export function addHtml(block: Block, markup: string, { line, range }: Place): void {
  let done = 0;
  let place = { line, range };
  let counted = 0;
  for (const match of markup.matchAll(PIECE)) {
    const [whole, verbatim, verbatimAttributes = '', content = '', name, attributes = ''] = match;
    addText(block, markup.slice(done, match.index), place);
    place = { line: place.line + countBreaks(markup, counted, match.index), range };
    counted = match.index;
    done = match.index + whole.length;
    if (name) addTag(block, name, attributesOf(attributes), place);
    if (!verbatim) continue;
    addTag(block, verbatim, attributesOf(verbatimAttributes), place);
    if (/^code$/i.test(verbatim)) {
      if (content) addMark(block, 'code', oneLine(content), place);
      block.prose += OPAQUE;
    } else addScript(block, content, place);
  }
  addText(block, markup.slice(done), place);
}
