import type { Root } from 'mdast';
import { MarkdownError, parseMarkdown, SlowMarkdownError } from '../../../../code/markdown/parse.ts';
import type { Dialect } from './dialect.ts';
import { FORMULA } from './template-tags.ts';

// Site generators add syntax that the parser does not know. It is swapped for syntax of the same length that the
// parser does know, marked with Unicode noncharacters, so every position stays true and `unmask` gives the text back.
// A marker line such as `:::tip Title` becomes a heading: a line of its own, with inline content.
const MARKERS = [':::', '!!!', '???', '===', '///', '<<<', '{{%', '{{<'];
const FIRST_MARK = 0xfdd0;
const BRACE = '\uFDE0';
const COMMENT = '\uFDE1';
/** Inside a formula these are not Markdown. */
const ACTIVE = '*_{}<>[]\\~&';
const FIRST_ACTIVE = 0xfde2;
const MARKER_LINE = /^([ \t>]*)(:::|(?:!!!|\?\?\?)(?=\+? +\w)|===(?= +")|\/\/\/(?= *$| +\w)|<<<(?= +\S))/gm;
const MDX_MARKER_LINE = /^([ \t>]*)(:::)/gm;
const SHORTCODE_LINE = /^([ \t>]*)(\{\{[%<])(?= *\/? *([\w/.-]+)[^{}\n]*\}\}[ \t]*$)/gm;
const ATTRIBUTES = /^([ \t>]*(?:#{1,6} .*(?<!\\)(?=\{:? ?#)|# \uFDD0.*))\{(?=[^{}\n]*\}[ \t]*$)/gm;
const INDENTED_ADMONITION = /^[ \t]*(?:(?:!!!|\?\?\?\+?) +\w|=== +")/m;

function maskActive(text: string): string {
  return text.replace(/[*_{}<>[\]\\~&]/g, (sign) => String.fromCharCode(FIRST_ACTIVE + ACTIVE.indexOf(sign)));
}

function markerFor(indent: string, marker: string): string {
  return `${indent}# ${String.fromCharCode(FIRST_MARK + MARKERS.indexOf(marker))}`;
}

/** A line that opens or closes a Hugo shortcode stands apart, whether or not blank lines surround it. */
function maskShortcodes(text: string): string {
  const paired = new Set([...text.matchAll(/\{\{[%<] *\/ *([\w/.-]+)/g)].map(([, name]) => name));
  if (paired.size === 0) return text;
  return text.replace(SHORTCODE_LINE, (whole, indent: string, marker: string, name: string) =>
    paired.has(name) ? markerFor(indent, marker) : whole,
  );
}

function mask(text: string, dialect: Dialect): string {
  // A formula's lines keep the marks of a quote around them, and a Hugo shortcode is no HTML tag.
  const inert = (dialect === 'mdx' ? text : maskShortcodes(text))
    .replace(FORMULA, (formula) => formula.replace(/(?<=^|\n[ \t>]*)[^\s>].*/g, maskActive))
    .replace(/\{\{<(?:(?!\n\n|\{\{)[^`]){0,2000}?>\}\}/g, maskActive);
  const marked = inert.replace(dialect === 'mdx' ? MDX_MARKER_LINE : MARKER_LINE, (_, indent: string, marker: string) =>
    markerFor(indent, marker),
  );
  return dialect === 'mdx' ? marked.replace(ATTRIBUTES, `$1${BRACE}`) : marked;
}

/** The text of a node as it was written. */
export function unmask(value: string): string {
  if (!/[\uFDD0-\uFDEC]/.test(value)) return value;
  return value
    .replace(/(?:# )?([\uFDD0-\uFDD7])/g, (_, mark: string) => MARKERS[mark.charCodeAt(0) - FIRST_MARK] ?? '')
    .replace(/[\uFDE2-\uFDEC]/g, (mark) => ACTIVE[mark.charCodeAt(0) - FIRST_ACTIVE] ?? '')
    .replaceAll(BRACE, '{')
    .replace(/\{\/\*\uFDE1([\s\S]*?)\*\/\}/g, '<!--$1-->');
}

/** The syntax tree of a site's page with LF line ends. Throws a `MarkdownError`. */
export function parseDialect(text: string, dialect: Dialect): Root {
  const masked = mask(text, dialect);
  // MkDocs indents the prose of an admonition, which CommonMark would take for code.
  if (dialect !== 'mdx')
    return parseMarkdown(masked, { without: INDENTED_ADMONITION.test(text) ? ['codeIndented'] : [] });
  try {
    return parseMarkdown(masked, { mdx: true });
  } catch (error) {
    if (!(error instanceof MarkdownError) || error instanceof SlowMarkdownError) throw error;
    // Docusaurus allows HTML comments in MDX.
    const uncommented = masked.replace(/<!--((?:(?!\*\/|<!--)[\s\S])*?)-->/g, `{/*${COMMENT}$1*/}`);
    if (uncommented === masked) throw error;
    return parseMarkdown(uncommented, { mdx: true });
  }
}
